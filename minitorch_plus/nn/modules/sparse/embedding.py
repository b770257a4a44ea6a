"""The look-up table."""

from __future__ import annotations

from typing import Self

from ...._tensor import Tensor
from ... import functional as F
from ._table import _Table, table_shape


class Embedding(_Table):
    """``weight[input]``: a learned vector for each index, from ``(*)`` to ``(*, embedding_dim)``.

    The indices are int64 or int32. The rows start as draws from the standard normal distribution.

    Args:
        num_embeddings: The number of rows.
        embedding_dim: The size of a row.
        padding_idx: A row that starts as zeros and gets no gradient.
        max_norm: Longer rows are shrunk to this norm, in place, when they are looked up.
        norm_type: The p of that norm.
        scale_grad_by_freq: Divides a row's gradient by how often the batch uses it.
        sparse: The gradient is a sparse tensor of the rows that were used.
        _weight: A matrix to use in place of a random one; see ``from_pretrained``.
        _freeze: Whether the matrix goes without a gradient.

    Example:
        >>> nn.Embedding(10, 3)(torch.tensor([[1, 9], [4, 4]])).shape
        torch.Size([2, 2, 3])
    """

    @classmethod
    def from_pretrained(
        cls,
        embeddings: Tensor,
        freeze: bool = True,
        padding_idx: int | None = None,
        max_norm: float | None = None,
        norm_type: float = 2.0,
        scale_grad_by_freq: bool = False,
        sparse: bool = False,
    ) -> Self:
        """A table over the given matrix, which is not trained if ``freeze``."""
        options = padding_idx, max_norm, norm_type, scale_grad_by_freq, sparse
        rows, columns = table_shape(embeddings)
        return cls(rows, columns, *options, _weight=embeddings, _freeze=freeze)

    def forward(self, input: Tensor) -> Tensor:
        return F.embedding(
            input, self.weight, self.padding_idx, self.max_norm, self.norm_type,
            self.scale_grad_by_freq, self.sparse,
        )  # fmt: skip

    def extra_repr(self) -> str:
        return self._describe(
            padding_idx=None, max_norm=None, norm_type=2, scale_grad_by_freq=False, sparse=False
        )
