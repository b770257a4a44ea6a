"""NumPy's ways to join tensors, and blocks along a diagonal."""

from __future__ import annotations

from collections.abc import Sequence

from ..._dispatch import Tensor, public
from ..creation.filled import empty
from ..views.at_least import with_ndim
from .cat import cat, tensor_list


@public
def hstack(tensors: Sequence[Tensor], *, out: Tensor | None = None) -> Tensor:
    """Joins side by side: along dimension 1, or 0 for vectors.

    Args:
        tensors: A list or a tuple, whose other sizes agree.

    Example:
        >>> torch.hstack([torch.tensor([1, 2]), torch.tensor([3])])
        tensor([1, 2, 3])
    """
    parts = [with_ndim(part, 1) for part in tensor_list(tensors, "hstack")]
    return cat(parts, int(parts[0].ndim > 1), out=out)


@public
def vstack(tensors: Sequence[Tensor], *, out: Tensor | None = None) -> Tensor:
    """Joins one below another. A vector counts as a row.

    Args:
        tensors: A list or a tuple, whose sizes agree but for the first.

    Example:
        >>> torch.vstack([torch.tensor([1, 2]), torch.tensor([3, 4])])
        tensor([[1, 2],
                [3, 4]])
    """
    return cat([with_ndim(part, 2) for part in tensor_list(tensors, "vstack")], 0, out=out)


@public
def dstack(tensors: Sequence[Tensor], *, out: Tensor | None = None) -> Tensor:
    """Joins along dimension 2, after ``atleast_3d``."""
    return cat([with_ndim(part, 3) for part in tensor_list(tensors, "dstack")], 2, out=out)


@public
def column_stack(tensors: Sequence[Tensor], *, out: Tensor | None = None) -> Tensor:
    """Joins side by side. A vector counts as a column."""
    parts = tensor_list(tensors, "column_stack")
    return cat([p if p.ndim > 1 else p.reshape(p.numel(), 1) for p in parts], 1, out=out)


@public
def block_diag(*tensors: Tensor) -> Tensor:
    """A matrix with these blocks down its diagonal, and zeros elsewhere. A vector is a row."""
    if not tensors:
        return empty(1, 0)
    blocks = [with_ndim(block, 2) for block in tensor_list(tensors, "block_diag")]
    if any(block.ndim > 2 for block in blocks):
        shapes = [list(block.shape) for block in tensors]
        raise RuntimeError(f"block_diag: tensors must have 2 or fewer dimensions, not {shapes}")
    width, start, bands = sum(block.shape[1] for block in blocks), 0, []
    for block in blocks:
        rows, columns = block.shape
        left, right = (block.new_zeros(rows, n) for n in (start, width - start - columns))
        bands.append(cat([left, block, right], 1))
        start += columns
    return cat(bands)
