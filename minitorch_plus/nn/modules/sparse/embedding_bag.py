"""The look-up table that reduces groups of rows."""

from __future__ import annotations

from typing import Self

from ...._core.device import DeviceLike
from ...._core.dtypes import DTypeLike
from ...._tensor import Tensor
from ... import functional as F
from ._table import _Table, table_shape


class EmbeddingBag(_Table):
    """The sum, mean or maximum of the rows in each bag of indices: ``(bags, embedding_dim)``.

    The input is ``(bags, n)``, or else one list of indices with the ``offsets`` at which its bags
    start. An empty bag gives zeros. The other arguments are those of ``Embedding``.

    Args:
        mode: ``"sum"``, ``"mean"`` or ``"max"``. Only a sum takes ``per_sample_weights``.
        include_last_offset: ``offsets`` also holds the end of the last bag.
        padding_idx: An index that is left out of its bag.

    Example:
        >>> nn.EmbeddingBag(10, 3)(torch.tensor([1, 9, 4]), torch.tensor([0, 2])).shape
        torch.Size([2, 3])
    """

    def __init__(
        self,
        num_embeddings: int,
        embedding_dim: int,
        max_norm: float | None = None,
        norm_type: float = 2.0,
        scale_grad_by_freq: bool = False,
        mode: str = "mean",
        sparse: bool = False,
        _weight: Tensor | None = None,
        include_last_offset: bool = False,
        padding_idx: int | None = None,
        device: DeviceLike | None = None,
        dtype: DTypeLike | None = None,
    ) -> None:
        super().__init__(
            num_embeddings, embedding_dim, padding_idx, max_norm, norm_type, scale_grad_by_freq,
            sparse, _weight, False, device, dtype,
        )  # fmt: skip
        self.mode = mode
        self.include_last_offset = include_last_offset

    @classmethod
    def from_pretrained(
        cls,
        embeddings: Tensor,
        freeze: bool = True,
        max_norm: float | None = None,
        norm_type: float = 2.0,
        scale_grad_by_freq: bool = False,
        mode: str = "mean",
        sparse: bool = False,
        include_last_offset: bool = False,
        padding_idx: int | None = None,
    ) -> Self:
        """A table over the given matrix, which is not trained if ``freeze``."""
        options = max_norm, norm_type, scale_grad_by_freq, mode, sparse
        rows, columns = table_shape(embeddings)
        bag = cls(rows, columns, *options, embeddings, include_last_offset, padding_idx)
        return bag.requires_grad_(not freeze)

    def forward(
        self, input: Tensor, offsets: Tensor | None = None, per_sample_weights: Tensor | None = None
    ) -> Tensor:
        return F.embedding_bag(
            input, self.weight, offsets, self.max_norm, self.norm_type, self.scale_grad_by_freq,
            self.mode, self.sparse, per_sample_weights, self.include_last_offset, self.padding_idx,
        )  # fmt: skip

    def extra_repr(self) -> str:
        return self._describe(
            max_norm=None, norm_type=2, scale_grad_by_freq=False, mode=None, padding_idx=None
        )
