"""Checks on dtypes and sizes that reductions, and the ops built like them, share."""

from __future__ import annotations

from ..._core import Shape
from ..._dispatch import Tensor


def refuse_complex(input: Tensor, function: str) -> None:
    """Raises if the tensor holds complex values."""
    if input._dtype.is_complex:
        raise NotImplementedError(f"{function} is not implemented for {input._dtype}")


def require_elements(input: Tensor, axes: Shape, function: str, dim_given: bool) -> None:
    """Raises if a reduction that has no value for no elements would run over none."""
    shape = input._spec.shape
    if input._spec.size:
        return
    if not dim_given:
        raise (IndexError if function.startswith("arg") else RuntimeError)(
            f"{function}(): Expected reduction dim to be specified for input.numel() == 0 "
            f"(shape {list(shape)})"
        )
    for axis in axes:
        if not shape[axis]:
            raise IndexError(
                f"{function}(): Expected reduction dim {axis} to have non-zero size "
                f"(shape {list(shape)})"
            )


def require_out_dtype(out: Tensor | None, result: Tensor, function: str) -> None:
    """Raises if ``out=`` would need a cast, for the functions that allow none."""
    if out is not None and getattr(out, "_dtype", result._dtype) is not result._dtype:
        raise RuntimeError(f"{function}(): expected out of dtype {result.dtype}, not {out.dtype}")
