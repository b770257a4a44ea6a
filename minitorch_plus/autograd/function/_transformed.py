"""A custom function under ``vmap`` and in forward mode.

``forward`` runs once, and passes on no tangents. Then each transform supplies what it needs.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from ..._core import state
from ..._dispatch import is_tensor
from ..._dispatch.memory import reveal
from ..._transforms.batching.batching import Batching
from ..._transforms.forward.forward import Forward
from ..._transforms.transform import Transform, settings
from ._call import Call
from ._vmap_info import VmapInfo

if TYPE_CHECKING:
    from .function import Function


def transformed(function: type[Function], args: Sequence[Any]) -> Call:
    """The call, with tangents on its outputs and a history on their batches."""
    levels, owner = Transform.active(), _owner(args)
    if ruled := owner is not None and function._has_vmap():
        call = Call(function, partial(_by_rule, function, owner, state.grad_enabled), args)
    else:
        call = Call(function, partial(_without_tangents, function), args)
        owner = _owner([*args, *call.outputs])  # the batch may have diverged
    if owner is not None:
        levels = levels[levels.index(owner) :]
        if not ruled:
            from ._lifted import lift  # which is itself a custom function

            lift(call, owner, args)
    for level in levels:
        if isinstance(level, Forward):
            _attach_tangents(call, level, args)
    return call


def _owner(values: Sequence[Any]) -> Batching | None:
    """The innermost ``vmap`` that maps any of the values."""
    flat = _flat(values)
    owners = [i for i in Batching.active() if any(i.batch_of(x) is not None for x in flat)]
    return owners[-1] if owners else None


def _flat(value: Any) -> list[Any]:
    return [x for part in value for x in _flat(part)] if type(value) in (list, tuple) else [value]


def _each(change: Callable[[Any], Any], value: Any) -> Any:
    nested = type(value) in (list, tuple)
    return type(value)([_each(change, part) for part in value]) if nested else change(value)


def _without_tangents(function: type[Function], ctx: Any, *args: Any) -> Any:
    with settings(interpreters=Forward.others()):
        returned = function._forward_with_ctx(ctx, *args)
        owner = _owner(args)
        if owner is None:
            return returned
        # An output that is not mapped would lead a backward pass into the example's history.
        results = [
            y if not is_tensor(y) or owner.batch_of(y) is not None else _mapped(owner, y, None, ctx)
            for y in (returned if isinstance(returned, tuple) else (returned,))
        ]
    return tuple(results) if isinstance(returned, tuple) else results[0]


def _mapped(level: Batching, y: Any, dim: int | None, ctx: Any) -> Any:
    if not is_tensor(y) or (dim is None and not y._dtype._differentiable):
        return y
    if dim is None and any(y is x for x in (*ctx.non_differentiable, *ctx.dirty_tensors)):
        return y
    with level.beneath():
        batch = level.whole(y).clone() if dim is None else y.movedim(dim, 0) if dim else y
        reveal(batch)
    return level.example(batch)


def _by_rule(function: type[Function], level: Any, enabled: bool, ctx: Any, *args: Any) -> Any:
    if function.generate_vmap_rule or function._takes_ctx():
        raise RuntimeError(
            f"{function.__name__} has a vmap staticmethod, so it needs a setup_context too, and "
            "can't have generate_vmap_rule=True"
        )
    in_dims = _each(lambda x: None if level.batch_of(x) is None else 0, args)
    batches = _each(lambda x: x if (batch := level.batch_of(x)) is None else batch, args)
    with settings(grad_enabled=enabled):
        with level.beneath():
            answer = function.vmap(VmapInfo(level.size, level.randomness), in_dims, *batches)
        if not isinstance(answer, tuple) or len(answer) != 2:
            raise RuntimeError(
                f"the vmap staticmethod must return (output, out_dims), not {answer}"
            )
        returned, out_dims = answer
        results = returned if isinstance(returned, tuple) else (returned,)
        dims = out_dims if isinstance(out_dims, tuple | list) else [out_dims] * len(results)
        if len(dims) != len(results):
            raise RuntimeError(f"vmap: the out_dims {out_dims} don't fit {len(results)} outputs")
        # An argument that was written to and returned stays the tensor that it was.
        given = {id(level.batch_of(x)): x for x in args if level.batch_of(x) is not None}
        outputs = [
            given[id(y)] if dim == 0 and id(y) in given else _mapped(level, y, dim, ctx)
            for y, dim in zip(results, dims, strict=True)
        ]
    return tuple(outputs) if isinstance(returned, tuple) else outputs[0]


def _attach_tangents(call: Call, level: Forward, args: Sequence[Any]) -> None:
    given = [*map(level.tangent, args)]
    if all(tangent is None for tangent in given) or all(call.constant):
        return
    with level.beneath():
        found = call.tangents(args, given)
        for y, tangent, dirty, constant in zip(
            call.outputs, found, call.dirty, call.constant, strict=True
        ):
            if dirty and not constant:
                if tangent is not level.writable_tangent(y):
                    level.writable_tangent(y).copy_(0 if tangent is None else tangent)
            elif not constant:
                level.attach_all([y], [tangent], given)
                given.append(tangent)
