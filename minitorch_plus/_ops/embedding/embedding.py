"""Looks up rows of a table."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..._core import Array, Spec, dtypes
from ..._dispatch import Batch, Gradients, OpNode, Primitive, Tensor, bind, decomposed, public
from ..._kernels.cuda.bounds import clamped
from ..._kernels.reference.indexing import take
from ..arguments import as_int
from ..indexing.index_select import IndexSelect
from ..sparse.assemble import Assemble
from ..value_check import check_values
from .sum_rows import SumRows, occurrences


class Embedding(Primitive):
    padding_idx: int | None
    by_frequency: bool
    sparse: bool
    saves = (1,)
    widens = False

    def infer(self, table: Spec, indices: Spec) -> Spec:
        check_index_dtype(indices)
        return table.like(indices.shape + table.shape[1:])

    def forward(self, table: Array, indices: Array) -> Array:
        return take(table, 0, valid_rows(indices, len(table), IndexError))

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        count, features = shape = node.input_shape()
        indices = node.input(1)
        if self.by_frequency:
            if self.sparse:
                raise RuntimeError("scale_grad_by_freq is not supported with sparse gradients")
            grad = grad / occurrences(indices, count)[indices].unsqueeze(-1)
        if not self.sparse:
            return bind(SumRows(count, self.padding_idx), grad, indices)
        indices, rows = indices.reshape(-1), grad.reshape(indices.numel(), features)
        if self.padding_idx is not None:
            counted = indices != self.padding_idx
            indices, rows = indices[counted], rows[counted]
        places = indices[None].long().clamp(0, count - 1)  # on a GPU, the error may come later
        return bind(Assemble(shape, False), places, rows)

    def jvp(self, node: OpNode, tangent: Tensor, _: None) -> Tensor:
        return bind(Embedding(None, False, False), tangent, node.input(1))

    def batch(self, batch: Batch) -> Any:
        if batch.only(1) and not self.by_frequency:
            return bind(self, *batch.operands)
        return decomposed if self == Embedding(None, False, False) else NotImplemented

    def decompose(self, table: Tensor, indices: Tensor) -> Tensor:
        return bind(IndexSelect(0, False), table, indices)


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
    """Looks up a row of ``weight`` for each index, from ``(*)`` to ``(*, embedding_dim)``.

    The other arguments are those of ``nn.Embedding``.

    Args:
        input: The indices, as int64 or int32.
        weight: The table, ``(num_embeddings, embedding_dim)``.
        padding_idx: A row that gets no gradient.

    Example:
        >>> F.embedding(torch.tensor([2, 0]), torch.eye(3))
        tensor([[0., 0., 1.],
                [1., 0., 0.]])
    """
    shape = weight._spec.shape
    if len(shape) != 2:
        raise RuntimeError(f"embedding: 'weight' must be 2-D, not {list(shape)}")
    padding_idx = padding_row(padding_idx, shape[0])
    if max_norm is not None:
        limit_norms(weight.detach(), input.reshape(-1), max_norm, norm_type)
    return bind(Embedding(padding_idx, scale_grad_by_freq, sparse), weight, input)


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
    if padding_idx is None:
        return None
    padding_idx, count = as_int(padding_idx, "padding_idx"), as_int(count, "num_embeddings")
    if not -count <= padding_idx < count:
        raise AssertionError(f"Padding_idx must be within num_embeddings: {padding_idx}, {count}")
    return padding_idx % count


def check_index_dtype(indices: Spec) -> None:
    """Raises unless the indices are integers of 32 or 64 bits."""
    if indices.dtype not in (dtypes.int64, dtypes.int32):
        raise RuntimeError(f"embedding: indices must be int64 or int32, not {indices.dtype}")


def valid_rows(indices: Array, count: int, out_of_range: type[Exception]) -> Array:
    """Raises unless every index names one of ``count`` rows.

    On a GPU the error comes at the next synchronisation, and the indices are returned clamped.
    """
    if type(indices) is not np.ndarray and (safe := clamped(indices, 0, count)) is not None:
        return safe
    # A few are quicker to compare in Python.
    for index in indices.ravel().tolist() if indices.size < 32 else (indices.min(), indices.max()):
        if not 0 <= index < count:
            raise out_of_range(
                f"index out of range in self: got {int(index)} for a table of {count} rows"
            )
    return indices


def limit_norms(table: Tensor, indices: Tensor, max_norm: float, norm_type: float) -> None:
    check_index_dtype(indices._spec)
    check_values(valid_rows, indices, len(table), IndexError)
    rows = table[indices]
    norms = rows.norm(norm_type, 1, keepdim=True)
    table[indices] = rows * (max_norm / (norms + 1e-7)).where(norms > max_norm, 1)
