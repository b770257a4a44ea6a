"""What ``Embedding`` and ``EmbeddingBag`` share."""

from __future__ import annotations

from ...._core.device import DeviceLike
from ...._core.dtypes import DTypeLike
from ...._ops.embedding.embedding import padding_row
from ...._ops.exports import empty
from ...._tensor import Tensor
from ... import init
from ...parameter import Parameter
from ..module import Module
from ..module.parameter_shortcut import shortcut


class _Table(Module):
    """A learned ``(num_embeddings, embedding_dim)`` matrix, and the options of its look-up."""

    weight: Parameter = shortcut()

    def __init__(
        self,
        num_embeddings: int,
        embedding_dim: int,
        padding_idx: int | None = None,
        max_norm: float | None = None,
        norm_type: float = 2.0,
        scale_grad_by_freq: bool = False,
        sparse: bool = False,
        _weight: Tensor | None = None,
        _freeze: bool = False,
        device: DeviceLike | None = None,
        dtype: DTypeLike | None = None,
    ) -> None:
        super().__init__()
        self.num_embeddings = num_embeddings
        self.embedding_dim = embedding_dim
        self.padding_idx = padding_row(padding_idx, num_embeddings)
        self.max_norm = max_norm
        self.norm_type = norm_type
        self.scale_grad_by_freq = scale_grad_by_freq
        self.sparse = sparse
        shape = num_embeddings, embedding_dim
        values = empty(shape, device=device, dtype=dtype) if _weight is None else _weight
        if values.shape != shape:
            raise AssertionError(f"the weight has shape {list(values.shape)}, not {list(shape)}")
        self.weight = Parameter(values, requires_grad=not _freeze)
        if _weight is None:
            self.reset_parameters()

    def reset_parameters(self) -> None:
        """Draws the rows from the standard normal, and zeroes the padding row."""
        init.normal_(self.weight)
        self._fill_padding_idx_with_zero()

    def _fill_padding_idx_with_zero(self) -> None:
        if self.padding_idx is not None:
            self.weight.detach()[self.padding_idx].zero_()

    def _describe(self, **usual: object) -> str:
        """The sizes, and those of the named options that don't have their usual value."""
        unusual = [f"{k}={getattr(self, k)!r}" for k in usual if getattr(self, k) != usual[k]]
        return ", ".join([str(self.num_embeddings), str(self.embedding_dim), *unusual])


def table_shape(embeddings: Tensor) -> tuple[int, int]:
    """The rows and columns of pretrained vectors."""
    if embeddings.ndim != 2:
        raise AssertionError(f"embeddings must be 2-dimensional, not {list(embeddings.shape)}")
    return embeddings.shape[0], embeddings.shape[1]
