"""Checks that an op does what its schema and rules say."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from .._ops.custom.nesting import Nesting
from .._ops.custom.packet import OpOverloadPacket
from .._tensor import Tensor
from .._transforms.recording import Recording
from ..autograd import enable_grad, grad, no_grad
from ..testing import assert_close
from . import _fake_context
from ._op_overload import IMPLICIT, OpOverload, share_memory
from ._registration import overload_of

_USUAL = "test_schema", "test_autograd_registration", "test_faketensor", "test_aot_dispatch_dynamic"


def opcheck(
    op: Any,
    args: Sequence[Any],
    kwargs: dict[str, Any] | None = None,
    *,
    test_utils: str | Sequence[str] = _USUAL,
    raise_exception: bool = True,
    atol: float | None = None,
    rtol: float | None = None,
) -> dict[str, Any]:
    """Runs an op on copies of some arguments, and checks its registrations.

    It doesn't check that a derivative is right: ``autograd.gradcheck`` does.

    Args:
        op: A custom op or an overload.
        args: Its positional arguments.
        kwargs: Its keyword arguments.
        test_utils: Which checks to run. ``test_schema``: it writes to, and returns views of, only
            what it declares. ``test_autograd_registration``: it has a derivative, if an argument
            needs one. ``test_faketensor``: the fake kernel agrees with the real one.
            ``test_aot_dispatch_dynamic`` or ``_static``: a recording of the op and its backward
            gives the same results when it is replayed.
        raise_exception: Raise ``RuntimeError`` at the first failure.
        atol: The absolute tolerance of the comparison.
        rtol: The relative one.

    Returns:
        For each check, ``"SUCCESS"`` or its exception.
    """
    if isinstance(op, OpOverloadPacket) and len(op.overloads()) == 1:
        op = getattr(op, op.overloads()[0])
    found = overload_of(op)
    tensors, arguments = Nesting.split(found._schema.bind(args, kwargs or {}))
    checks: dict[str, Callable[..., None]] = {
        "test_schema": _check_schema,
        "test_autograd_registration": _check_autograd,
        "test_faketensor": _check_fake,
        "test_aot_dispatch_dynamic": lambda *given: _check_replay(*given, atol=atol, rtol=rtol),
    }
    checks["test_aot_dispatch_static"] = checks["test_aot_dispatch_dynamic"]
    names = [test_utils] if isinstance(test_utils, str) else test_utils
    if not set(names) <= checks.keys():
        raise ValueError(f"test_utils must be among {list(checks)}, not {test_utils!r}")
    outcomes: dict[str, Any] = dict.fromkeys(names, "SUCCESS")
    for name in names:
        try:
            checks[name](found, arguments, tensors)
        except Exception as error:
            if raise_exception:
                raise RuntimeError(f"opcheck(op, ...): {name} failed with {error}") from error
            outcomes[name] = error
    return outcomes


def _copies(tensors: Sequence[Tensor]) -> list[Tensor]:
    return [x.detach().clone().requires_grad_(x.requires_grad) for x in tensors]


def _call(op: OpOverload, arguments: Nesting, tensors: Sequence[Tensor]) -> list[Tensor]:
    args, kwargs = arguments.filled(tensors)
    return Nesting.split(op(*args, **kwargs))[0]


def _check_schema(op: OpOverload, arguments: Nesting, tensors: Sequence[Tensor]) -> None:
    copies = _copies(tensors)
    with no_grad():
        results = _call(op, arguments, copies)
    originals = {id(copy): x for copy, x in zip(copies, tensors, strict=True)}
    for argument, value in op._schema.pairs(*arguments.filled(copies)):
        for after in Nesting.split(value)[0]:
            before = originals[id(after)]
            same = after.shape == before.shape and ((after == before) | before.isnan()).all()
            if not (same or argument.is_write):
                raise RuntimeError(
                    f"Argument {argument.name} is not defined as mutable but was mutated"
                )
            if not argument.alias and any(share_memory(after, result) for result in results):
                raise RuntimeError(
                    f"Argument {argument.name} is not defined to alias output but was aliasing"
                )


def _check_autograd(op: OpOverload, arguments: Nesting, tensors: Sequence[Tensor]) -> None:
    with enable_grad():
        results = _call(op, arguments, _copies(tensors))
    rule = op._rule("backward", "Autograd", "AutogradCPU", "AutogradCUDA", IMPLICIT)
    if rule is None and any(result.requires_grad for result in results):
        raise RuntimeError(f"an input of {op} requires grad, but it has no autograd formula")


def _check_fake(op: OpOverload, arguments: Nesting, tensors: Sequence[Tensor]) -> None:
    def faked(margin: int) -> list[Tensor]:
        token = _fake_context.current.set(_fake_context.FakeContext(margin))
        try:
            return _call(op, arguments, [x.to("meta") for x in _copies(tensors)])
        finally:
            _fake_context.current.reset(token)

    # A size that differs between two runs came from `new_dynamic_size`.
    with no_grad():
        reals, fakes, others = _call(op, arguments, _copies(tensors)), faked(0), faked(5)
    if len(reals) != len(fakes):
        raise RuntimeError(f"the kernel gave {len(reals)} tensors, and the fake one {len(fakes)}")
    for real, fake, other in zip(reals, fakes, others, strict=True):
        fixed = [dim for dim in range(fake.ndim) if fake.shape[dim] == other.shape[dim]]
        strided = [dim for dim in fixed if fake.shape == other.shape and fake.shape[dim] > 1]
        if (
            (real.dtype, real.ndim) != (fake.dtype, fake.ndim)
            or any(real.shape[dim] != fake.shape[dim] for dim in fixed)
            or any(real.stride(dim) != fake.stride(dim) for dim in strided)
        ):
            a, b = (f"{x.dtype} {list(x.shape)} with strides {x.stride()}" for x in (real, fake))
            raise RuntimeError(f"the kernel gave {a}, but the fake one {b}")


def _check_replay(
    op: OpOverload, arguments: Nesting, tensors: Sequence[Tensor], **tolerances: Any
) -> None:
    inputs = _copies(tensors)
    with enable_grad(), Recording(inputs) as recording:
        results = _call(op, arguments, inputs)
        if roots := [result for result in results if result.requires_grad]:
            seeds = [root.new_ones(root.shape) for root in roots]
            grads = grad(roots, [x for x in inputs if x.requires_grad], seeds, allow_unused=True)
            results += [found for found in grads if found is not None]
    results += inputs
    assert_close(recording.replay(_copies(tensors), results), results, equal_nan=True, **tolerances)
