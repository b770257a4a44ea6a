"""How a custom op meets autograd and ``vmap``."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, ClassVar

from .._core import state
from .._ops.custom.nesting import Nesting
from .._ops.shaping.stack import stack
from .._tensor import Tensor
from .._transforms.batching.batching import Batching
from .._transforms.forward.forward import Forward
from ..autograd.function import Function

if TYPE_CHECKING:
    from ._op_overload import OpOverload


class OpFunction(Function):
    """Each op has a subclass, which shows the registered rules their arguments as they were nested.

    Its inputs are the operands of a ``CustomCall`` and the grad mode; its outputs, the results.
    """

    op: ClassVar[OpOverload]

    @classmethod
    def apply(cls, *inputs: Any) -> Any:
        *tensors, arguments, _ = inputs
        if state.interpreters and cls.op._schema.is_mutable:  # transforms can't see its writes
            if any(level.tangent(x) is not None for level in Forward.active() for x in tensors):
                cls.jvp()
            for level in Batching.active()[::-1]:
                if any(level.batch_of(x) is not None for x in tensors):
                    with level.beneath():
                        if not all(map(level.prepare, cls.op._written(*arguments.filled(tensors)))):
                            level.diverge()
                    break
        return super().apply(*inputs)

    @classmethod
    def forward(cls, *inputs: Any) -> Any:
        *tensors, arguments, grad_enabled = inputs
        *results, nesting = cls.op._run(*tensors, arguments)
        if grad_enabled and cls.op._schema.is_mutable:
            # A history that the write outdates must end here, so its tensor is an output too.
            for tensor in cls.op._written(*arguments.filled(tensors)):
                base = tensor if tensor._base is None else tensor._base
                if not base.is_leaf and all(tensor is not result for result in results):
                    results.append(tensor)
        return *results, nesting

    @classmethod
    def setup_context(cls, ctx: Any, inputs: tuple[Any, ...], output: Any) -> None:
        *tensors, arguments, grad_enabled = inputs
        (args, kwargs), results = arguments.filled(tensors), output[:-1]
        ctx.mark_dirty(*(x for x in cls.op._written(args, kwargs) if id(x) in map(id, results)))
        if not (grad_enabled and any(ctx.needs_input_grad)):
            return
        pairs = list(cls.op._schema.pairs(args, kwargs))
        args = tuple(value for argument, value in pairs if not argument.kwarg_only)
        ctx._nestings = Nesting.split(args)[1], output[-1]
        ctx._counts = len(arguments.template[0]), len(tensors)
        ctx._backward, setup = cls.op._rule("backward") or (None, None)
        if setup is not None:
            named = {argument.name: value for argument, value in pairs if argument.kwarg_only}
            extra = {"keyword_only_inputs": named} if named else {}
            with _nested_needs(ctx):
                setup(ctx=ctx, inputs=args, output=output[-1].filled(results), **extra)

    @classmethod
    def backward(cls, ctx: Any, *grads: Any) -> Any:
        if ctx._backward is None:
            raise RuntimeError(
                f"Trying to backward through {cls.op} but no autograd formula was registered; "
                "add one with register_autograd"
            )
        (inputs, outputs), (given, tensors) = ctx._nestings, ctx._counts
        nested = outputs.filled(grads, lambda value: None)
        with _nested_needs(ctx):
            found = ctx._backward(ctx, *(nested if cls.op._schema.gives_tuple else [nested]))
        found, count = found if isinstance(found, tuple) else (found,), len(inputs.template)
        if len(found) < given or any(extra is not None for extra in found[count:]):
            raise RuntimeError(
                f"the backward of {cls.op} returned an incorrect number of gradients "
                f"(expected {count}, got {len(found)})"
            )
        found = (*found, *[None] * count)[:count]
        picked = inputs.picked(found)
        if len(Nesting.split(found)[0]) != len(Nesting.split(picked)[0]):
            raise RuntimeError(
                f"the backward of {cls.op} must return a gradient or None for a tensor, a list of "
                "them for a list of tensors, and None for any other argument"
            )
        if any(ctx.needs_input_grad[len(picked) : tensors]):
            raise NotImplementedError(f"{cls.op}: a keyword-only tensor can't have a gradient")
        return *picked, *[None] * (tensors - len(picked) + 2)

    @classmethod
    def jvp(cls, *inputs: Any) -> Any:
        raise NotImplementedError(f"forward mode is not implemented for the custom op {cls.op}")

    @classmethod
    def vmap(cls, info: Any, in_dims: Sequence[Any], *inputs: Any) -> Any:
        *tensors, arguments, _ = inputs
        dims, rule = in_dims[: len(tensors)], cls.op._rule("vmap")
        if rule is None:
            result, out_dims = _looped(cls.op, info.batch_size, arguments, tensors, dims), 0
        else:
            args, kwargs = arguments.filled(tensors)
            found = rule(info, arguments.filled(dims, lambda value: None)[0], *args, **kwargs)
            if not isinstance(found, tuple) or len(found) != 2:
                raise RuntimeError(f"the vmap rule of {cls.op} must return (output, out_dims)")
            result, out_dims = cls.op._schema.checked_result(found[0]), found[1]
        results, nesting = Nesting.split(result)
        return (*results, nesting), (*nesting.picked(out_dims), None)


@contextmanager
def _nested_needs(ctx: Any) -> Iterator[None]:
    flat = ctx.needs_input_grad
    inputs = ctx._nestings[0]
    nested = zip(inputs.filled(flat, lambda value: False), inputs.template, strict=True)
    ctx.needs_input_grad = tuple(
        needs if isinstance(shape, list) and ... in shape else needs is True
        for needs, shape in nested
    )
    try:
        yield
    finally:
        ctx.needs_input_grad = flat


def _looped(
    op: OpOverload, size: int, arguments: Nesting, tensors: Sequence[Tensor], dims: Sequence[Any]
) -> Any:
    calls = []
    for index in range(size):
        pairs = zip(tensors, dims, strict=True)
        args, kwargs = arguments.filled(
            x if dim is None else x.select(dim, index) for x, dim in pairs
        )
        calls.append(Nesting.split(op(*args, **kwargs)))
    if len({repr(nesting) for _, nesting in calls}) != 1:
        raise RuntimeError(
            f"vmap: {op} has no vmap rule, so it needs at least one sample, and its results may "
            "differ between samples only in the values of tensors"
        )
    return calls[0][1].filled(map(stack, zip(*(results for results, _ in calls), strict=True)))
