"""Checks of the arguments that the indexing functions share."""

from __future__ import annotations

from ..._core import Array, Shape, dtypes
from ..._dispatch import Tensor, is_tensor
from ..._dispatch.graph.writes import check_apart
from ..._kernels.reference import indexing
from ..views.reshape import unshared


def require_index(index: Tensor, name: str, error: type[Exception] = RuntimeError) -> None:
    """Raises unless ``index`` holds 32- or 64-bit integers."""
    if index._dtype is not dtypes.int64 and index._dtype is not dtypes.int32:
        raise error(f"{name}(): Expected dtype int32 or int64 for index, not {index.dtype}")


def require_vector_index(index: Tensor, name: str) -> Tensor:
    """The index as one dimension of integers; it may come with none."""
    require_index(index, name)
    if index._spec.ndim > 1:
        raise IndexError(f"{name}(): Index is supposed to be a vector, not {list(index.shape)}")
    return with_a_dim(index)


def require_same_dtype(input: Tensor, source: Tensor, name: str) -> None:
    """Raises unless ``source`` is a tensor with the dtype of ``input``."""
    if source._dtype is not input._dtype:
        raise RuntimeError(
            f"{name}(): Expected self.dtype to be equal to src.dtype, "
            f"but got {input.dtype} and {source.dtype}"
        )


def require_mask(mask: Tensor, name: str) -> None:
    """Raises unless ``mask`` is a tensor of booleans."""
    if mask._dtype is not dtypes.bool_:
        raise RuntimeError(f"{name}: expected BoolTensor for mask, not {mask.dtype}")


def check_index_along(shape: Shape, dim: int, wanted: Shape, name: str) -> None:
    """Raises unless an index of the ``wanted`` shape suits a tensor of ``shape``."""
    if len(shape) != len(wanted):
        raise RuntimeError(
            f"{name}(): Index tensor {list(wanted)} must have the same number of dimensions as "
            f"input tensor {list(shape)}"
        )
    if any(n > shape[d] for d, n in enumerate(wanted) if d != dim):
        raise RuntimeError(
            f"{name}(): expected index {list(wanted)} to be no larger than self {list(shape)} "
            f"apart from dimension {dim}"
        )


def in_bounds(index: Array, x: Array, dim: int) -> Array:
    """The index of a gather or a scatter, once each is known to name an element of ``x``."""
    return indexing.check_bounds(index, x.shape[dim], dim, error=RuntimeError)


def require_apart(target: Tensor | None, *sources: object) -> None:
    """Raises if the tensor to be written is one that is read, or overlaps it."""
    if is_tensor(target):
        check_apart(target, sources, in_step=False)


def with_a_dim(input: Tensor) -> Tensor:
    """A 0-d tensor as a view of one element; any other as it is."""
    return input if input._spec.ndim else input.unsqueeze(0)


def shaped_like(result: Tensor, model: Tensor) -> Tensor:
    """Undoes ``with_a_dim(model)`` on a new result."""
    return result if model._spec.ndim else unshared(result.view(()))
