"""Looks up rows of a table."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ..._core import Array, dtypes
from ..._dispatch import Gradients, bind, public
from ..._dispatch.adapter import Op, apply, wrap
from ..._kernels.cuda.bounds import clamped
from ..._kernels.reference.embedding import sum_rows
from ..arguments import require_tensor
from ..sparse.assemble import Assemble
from .sum_rows import SumRows

if TYPE_CHECKING:
    from ..._tensor import Tensor


class Embedding(Op):
    saves = (1,)
    widens = False

    def __init__(self, padding_idx: int | None, by_frequency: bool, sparse: bool) -> None:
        self.padding_idx, self.by_frequency, self.sparse = padding_idx, by_frequency, sparse

    def forward(self, table: Array, indices: Array) -> Array:
        return table.take(indices, 0)

    def backward(self, grad: Tensor) -> Gradients:
        count, features = shape = self.input_shape()
        indices = self.input(1).reshape(-1)
        rows = grad.reshape(len(indices), features)
        if self.padding_idx is not None:
            counted = indices != self.padding_idx
            indices, rows = indices[counted], rows[counted]
        if self.sparse:
            if self.by_frequency:
                raise RuntimeError("scale_grad_by_freq is not supported with sparse gradients")
            return bind(Assemble(shape, False), indices[None].to(dtypes.int64, copy=True), rows)
        if self.by_frequency:
            rows = rows / indices.bincount()[indices][:, None]
        return apply(SumRows(count), rows, indices)

    def fused_backward(self, grad: Array) -> Any:
        if self.sparse or self.by_frequency or grad.itemsize < 4:
            return NotImplemented
        count, features = self.input_shape()
        indices = self.input_array(1).reshape(-1)
        table = sum_rows(grad.reshape(len(indices), features), indices, count)
        if self.padding_idx is not None:
            table[self.padding_idx] = 0
        return table, None


@public
def embedding(
    input: Tensor,
    weight: Tensor,
    padding_idx: int | None = None,
    max_norm: float | None = None,
    norm_type: float = 2.0,
    scale_grad_by_freq: bool = False,
    sparse: bool = False,
) -> Tensor:
    """The rows of ``weight`` at the indices in ``input``. See ``nn.Embedding`` for the options.

    Example:
        >>> F.embedding(torch.tensor([2, 0]), torch.eye(3))
        tensor([[0., 0., 1.],
                [1., 0., 0.]])
    """
    require_tensor(weight, "embedding", "weight")
    if weight.ndim != 2:
        raise RuntimeError(f"embedding: 'weight' must be 2-D, not {list(weight.shape)}")
    padding_idx = padding_row(padding_idx, len(weight))
    input = check_indices(input, len(weight), IndexError)
    if max_norm is not None:
        _limit_norms(weight.detach(), input.reshape(-1), max_norm, norm_type)
    return apply(Embedding(padding_idx, scale_grad_by_freq, sparse), weight, input)


@public
def embedding_of(
    weight: Tensor,
    indices: Tensor,
    padding_idx: int = -1,
    scale_grad_by_freq: bool = False,
    sparse: bool = False,
) -> Tensor:
    """``nn.functional.embedding`` with the table first, and -1 for no padding row."""
    padding = padding_idx if 0 <= padding_idx < len(weight) else None
    return embedding(indices, weight, padding, None, 2.0, scale_grad_by_freq, sparse)


def padding_row(padding_idx: int | None, count: int) -> int | None:
    """The padding index, counted from the front."""
    if padding_idx is not None and not -count <= padding_idx < count:
        raise AssertionError(f"Padding_idx must be within num_embeddings: {padding_idx}, {count}")
    return None if padding_idx is None else padding_idx % count


def check_indices(indices: Tensor, count: int, out_of_range: type[Exception]) -> Tensor:
    """Raises unless every index is an integer that names one of ``count`` rows.

    On a GPU the error comes at the next synchronisation, and the indices are returned clamped.
    """
    if indices._dtype not in (dtypes.int64, dtypes.int32):
        raise RuntimeError(f"embedding: indices must be int64 or int32, not {indices.dtype}")
    values = indices._raw
    if indices.is_cuda and (safe := clamped(values, 0, count)) is not None:
        return wrap(safe, indices._device)
    # A few are quicker to compare in Python.
    for index in values.ravel().tolist() if values.size < 32 else (values.min(), values.max()):
        if not 0 <= index < count:
            raise out_of_range(
                f"index out of range in self: got {int(index)} for a table of {count} rows"
            )
    return indices


def _limit_norms(table: Tensor, indices: Tensor, max_norm: float, norm_type: float) -> None:
    norms = table[indices].norm(norm_type, 1)
    long = norms > max_norm
    table[indices[long]] *= max_norm / (norms[long, None] + 1e-7)
