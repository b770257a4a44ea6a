"""Reads the indices of ``x[indices]``, for both reads and writes."""

from __future__ import annotations

import math
import warnings
from collections.abc import Sequence
from typing import Any, TypeAlias

from ..._core import CPU, UNKNOWN, Array, Shape, Spec, dtypes
from ..._core.strides import broadcast_shape
from ..._dispatch import Tensor, require_tensor
from ..._kernels.reference.indexing import check_bounds
from ..._kernels.reference.masks import true_places

# An entry for each dimension, from the first: None takes all of it. A mask covers several.
Indices: TypeAlias = "Sequence[Tensor | None]"
FEW = 1 << 12


def beside(input: Tensor, indices: Indices) -> Indices:
    """The indices on the input's device: a tensor on a GPU may be indexed from the CPU."""
    return [i.to(input._device) if i is not None and i._device is CPU else i for i in indices]


def check_index_types(indices: Indices) -> None:
    """Raises unless each index is a tensor of integers or a mask, or None."""
    if not isinstance(indices, tuple | list):
        raise TypeError(f"indices must be a tuple of Tensors, not {type(indices).__name__}")
    allowed = (dtypes.int64, dtypes.int32, dtypes.bool_)
    for item in indices:
        if item is not None:
            require_tensor(item, "index", "indices")
            if item._dtype is dtypes.uint8:
                warnings.warn("indexing with a uint8 mask is deprecated; use bool", stacklevel=5)
            elif item._dtype not in allowed:
                raise IndexError(
                    f"tensors used as indices must be long, int, byte or bool, not {item.dtype}"
                )


def picked_shape(shape: Shape, indices: Sequence[Spec | None]) -> Shape:
    """The shape of ``x[indices]``, in which the number that a mask picks is ``UNKNOWN``."""
    dim, masked, used, shapes = 0, False, list[int](), []
    for item in indices:
        if item is not None and not item.dtype.is_signed:
            if item.shape != shape[dim : dim + item.ndim]:
                raise IndexError(
                    f"The shape of the mask {list(item.shape)} does not match the shape of the "
                    f"indexed tensor {list(shape)} at index {dim}"
                )
            used += range(dim, dim + item.ndim)
            dim, masked = dim + item.ndim, True
            continue
        if dim >= len(shape):
            raise IndexError(f"too many indices for tensor of dimension {len(shape)}")
        if item is not None:
            used.append(dim)
            shapes.append(item.shape)
        dim += 1
    picked = (*_common_shape(shapes)[:-1], UNKNOWN) if masked else _common_shape(shapes)
    rest = [size for dim, size in enumerate(shape) if dim not in used]
    place = used[0] if used and used[-1] - used[0] < len(used) else 0  # first, if they lie apart
    return (*rest[:place], *picked, *rest[place:])


def array_key(shape: Shape, indices: Sequence[Array], keep_mask: bool = False) -> tuple[Any, ...]:
    """NumPy's key for indices that ``picked_shape`` took, once they are known to be in range.

    Masks become coordinates; with ``keep_mask``, one that stands alone does not, which is faster.
    """
    key: list[Any] = []
    masked = False
    for item in indices:
        if item is None:
            key.append(slice(None))
        elif item.dtype.kind == "i":
            key.append(check_bounds(item, shape[len(key)], len(key), from_end=True))
        elif len(indices) == 1 and (keep_mask or not item.ndim):
            return (item.astype(bool, copy=False),)
        else:
            key, masked = [*key, *true_places(item).T], True
    if masked:
        _common_shape([item.shape for item in key if type(item) is not slice])
    return tuple(key)


def names_few_elements(x: Spec, indices: Sequence[Spec | None]) -> bool:
    """Whether there are integers for every dimension, so few that ``ravel_multi_index`` is best."""
    if x.device is not CPU or not x.c_contiguous or x.form or len(indices) != x.ndim:
        return False
    integers = all(item is not None and item.dtype.is_signed and item.ndim for item in indices)
    return integers and 0 < math.prod(picked_shape(x.shape, indices)) <= FEW


def _common_shape(shapes: Sequence[Shape]) -> Shape:
    try:
        return broadcast_shape(*shapes)
    except RuntimeError:
        raise IndexError(
            "shape mismatch: indexing tensors could not be broadcast together with shapes "
            + ", ".join(str(list(s)) for s in shapes)
        ) from None
