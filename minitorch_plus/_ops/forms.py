"""Derives ``out=`` and the in-place method from an op's one definition."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Sequence
from typing import Any, Concatenate, ParamSpec, TypeVar

from .._core import state
from .._core.promotion import can_cast
from .._dispatch import Tensor, bind, is_tensor, public, require_tensor
from .._dispatch.graph.view import current_edge
from .._dispatch.graph.writes import check_distinct
from .._dispatch.memory import resize
from .._dispatch.public import variant
from .._transforms.autocast import without_autocast
from .copying.assign import Assign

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
    if out._spec.shape != result._spec.shape:
        if out._spec.size:
            check_distinct(out._spec)
            warnings.warn(
                f"An output of shape {list(out.shape)} was resized to {list(result.shape)}",
                stacklevel=3,
            )
        resize(out, result._spec.copied(out._dtype, out._device))
    return bind(Assign(), out, result)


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
    if result._spec.shape != target._spec.shape:
        raise RuntimeError(
            f"output with shape {list(target.shape)} doesn't match the broadcast shape "
            f"{list(result.shape)}"
        )
    _check_cast(result, target)
    return bind(Assign(), target, result)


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
        if state.interpreters:
            return overwrite(input, without_autocast(function, source, *args, **kwargs))
        return overwrite(input, function(source, *args, **kwargs))

    return named_in_place(method, function)


def in_place_by_out(
    function: Callable[Concatenate[Tensor, Arguments], Tensor],
) -> Callable[Concatenate[Tensor, Arguments], Tensor]:
    """``in_place`` with no temporary, for a function that hands ``out`` to ``pointwise``."""
    call: Callable[..., Tensor] = public(function)

    def method(input: Tensor, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Tensor:
        return call(input, *args, **kwargs, out=input)

    return named_in_place(method, function)


def named_in_place(method: Function, function: Callable[..., Any]) -> Function:
    """Gives an in-place form the name, signature and summary that follow from its function's."""
    name = function.__name__
    summary = (function.__doc__ or "").partition("\n")[0]
    return variant(method, function, f"{name}_", f"``{name}`` in place: {summary}")
