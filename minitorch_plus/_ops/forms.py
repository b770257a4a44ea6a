"""Derives ``out=`` and the in-place method from an op's one definition."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar

from ..core.promotion import can_cast
from ..core.thread_state import state
from ..engine.apply import apply_in_place
from ..engine.autocast_mode import without_autocast
from ..engine.link import is_tensor
from ..engine.view import current_edge
from ..engine.writes import check_memory
from ..kernels.allocation import empty_like
from .arguments import require_tensor
from .copying.assign import Assign

if TYPE_CHECKING:
    from .._tensor import Tensor

Arguments = ParamSpec("Arguments")
Results = TypeVar("Results", bound=Sequence[Any])
Function = TypeVar("Function", bound=Callable[..., Any])


def deliver(result: Tensor, out: Tensor | None) -> Tensor:
    """The result itself, or ``out`` holding it, resized if need be."""
    if out is None:
        return result
    require_tensor(out, "out=", "out")
    if state.grad_enabled and (result._edge is not None or current_edge(out) is not None):
        raise RuntimeError(
            "functions with out=... arguments don't support automatic differentiation, "
            "but one of the arguments requires grad"
        )
    _check_cast(result, out)
    if out._values.shape != result._values.shape:
        if out._values.size:
            if out._data is not None:
                check_memory(out, ())
            warnings.warn(
                f"An output of shape {list(out.shape)} was resized to {list(result.shape)}",
                stacklevel=3,
            )
        out._data = empty_like(result._array, out._dtype._numpy)
        out._storage = out._view = None
    return apply_in_place(Assign(), out, result)


def deliver_uncast(result: Tensor, out: Tensor | None) -> Tensor:
    """``deliver`` for an op that only moves data, whose ``out`` must have the result's dtype."""
    if is_tensor(out) and out._dtype is not result._dtype:
        raise RuntimeError(f"Expected out tensor to have dtype {result.dtype}, not {out.dtype}")
    return deliver(result, out)


def deliver_all(results: Results, out: Sequence[Tensor] | None) -> Results:
    """``deliver`` for a tuple of results, which may be a named one."""
    if out is None:
        return results
    if not isinstance(out, tuple | list) or len(out) != len(results):
        raise TypeError(f"out must be a tuple of {len(results)} Tensors, not {out!r}")
    make: Any = getattr(results, "_make", type(results))
    delivered: Results = make(deliver(*pair) for pair in zip(results, out, strict=True))
    return delivered


def overwrite(target: Tensor, result: Tensor) -> Tensor:
    """Stores the result of an in-place op in its target."""
    if result._values.shape != target._values.shape:
        raise RuntimeError(
            f"output with shape {list(target.shape)} doesn't match the broadcast shape "
            f"{list(result.shape)}"
        )
    _check_cast(result, target)
    return apply_in_place(Assign(), target, result)


def _check_cast(result: Tensor, target: Tensor) -> None:
    if not can_cast(result._dtype, target._dtype):
        raise RuntimeError(
            f"result type {result._dtype} can't be cast to the desired output type {target._dtype}"
        )


def old_value(target: Tensor, *others: object) -> Tensor:
    """The target of an in-place op, or a copy if backward may need it after it is overwritten."""
    recording = state.grad_enabled and any(
        is_tensor(value) and current_edge(value) is not None for value in (target, *others)
    )
    return target.clone() if recording else target


def in_place(
    function: Callable[Concatenate[Tensor, Arguments], Tensor],
) -> Callable[Concatenate[Tensor, Arguments], Tensor]:
    """The method ``f_`` for any function ``f`` whose result has the shape of its first input."""

    def method(input: Tensor, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Tensor:
        source = old_value(input, *args, *kwargs.values())
        if state.modes:
            return overwrite(input, without_autocast(function, source, *args, **kwargs))
        return overwrite(input, function(source, *args, **kwargs))

    return named_in_place(method, function)


def in_place_by_out(
    function: Callable[Concatenate[Tensor, Arguments], Tensor],
) -> Callable[Concatenate[Tensor, Arguments], Tensor]:
    """``in_place`` with no temporary, for a function that hands ``out`` to ``pointwise``."""
    call: Callable[..., Tensor] = function

    def method(input: Tensor, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Tensor:
        return call(input, *args, **kwargs, out=input)

    return named_in_place(method, function)


def named_in_place(method: Function, function: Callable[..., Any]) -> Function:
    method.__name__ = method.__qualname__ = f"{function.__name__}_"
    method.__doc__ = f"Like ``{function.__name__}``, but overwrites its input and returns it."
    method.__module__ = function.__module__
    return method
