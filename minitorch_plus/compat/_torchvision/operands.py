"""Checks and widens the operands of the detection operators."""

from __future__ import annotations

from ..._core import dtypes
from ..._tensor import Tensor


def widened(name: str, **operands: Tensor) -> list[Tensor]:
    """Tensors of one floating dtype and one device, in at least float32."""
    kinds = {key: (x.dtype, x.device) for key, x in operands.items()}
    if len(set(kinds.values())) > 1:
        found = ", ".join(f"{key} is {kind} on {where}" for key, (kind, where) in kinds.items())
        raise RuntimeError(f"{name}: operands should have the same type and device, but {found}")
    first = next(iter(operands.values()))
    if not first.is_floating_point():
        raise NotImplementedError(f"{name} is not implemented for {first.dtype}")
    return [x if x.dtype is dtypes.float64 else x.float() for x in operands.values()]


def regions(name: str, input: Tensor, rois: Tensor, bins: tuple[int, int]) -> list[Tensor]:
    """Images ``(N, C, H, W)``, and rows of an image's number, left, top, right and bottom."""
    if input.ndim != 4 or rois.ndim != 2 or rois.shape[1] != 5 or min(*bins, *input.shape[2:]) < 1:
        raise RuntimeError(
            f"{name} needs an input [N, C, H, W], rois [K, 5] and positive sizes, but got "
            f"{list(input.shape)}, {list(rois.shape)} and an output size of {list(bins)}"
        )
    input, rois = widened(name, input=input, rois=rois)
    valid = (rois[:, 0] >= 0) & (rois[:, 0] < len(input)) & rois.isfinite().all(1)
    if not valid.all():
        raise RuntimeError(
            f"{name}: a region must be finite, and name one of the {len(input)} images, "
            f"but got {rois[~valid][0].tolist()}"
        )
    return [input, rois]
