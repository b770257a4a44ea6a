"""What an encoder layer and a decoder layer share."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from ...._core.device import DeviceLike
from ...._core.dtypes import DTypeLike
from ...._tensor import Tensor
from ... import functional as F
from ..activation.multihead_attention import MultiheadAttention
from ..dropout import Dropout
from ..linear import Linear
from ..module import Module
from ..normalization import LayerNorm

Activation: TypeAlias = str | Callable[[Tensor], Tensor]


class _TransformerLayer(Module):
    """Attention blocks and then a feed-forward block, each with its norm and dropout."""

    _attentions: Sequence[str]

    def __init__(
        self,
        d_model: int,
        nhead: int,
        dim_feedforward: int = 2048,
        dropout: float = 0.1,
        activation: Activation = F.relu,
        layer_norm_eps: float = 1e-5,
        batch_first: bool = False,
        norm_first: bool = False,
        bias: bool = True,
        device: DeviceLike | None = None,
        dtype: DTypeLike | None = None,
    ) -> None:
        super().__init__()
        if isinstance(activation, str) and activation not in ("relu", "gelu"):
            raise RuntimeError(f"activation should be relu/gelu, not {activation}")
        common: dict[str, Any] = {"bias": bias, "device": device, "dtype": dtype}
        for name in self._attentions:
            layer = MultiheadAttention(d_model, nhead, dropout, batch_first=batch_first, **common)
            self.add_module(name, layer)
        self.linear1 = Linear(d_model, dim_feedforward, **common)
        self.dropout = Dropout(dropout)
        self.linear2 = Linear(dim_feedforward, d_model, **common)
        self.norm_first = norm_first
        blocks = range(1, len(self._attentions) + 2)
        for block in blocks:
            self.add_module(f"norm{block}", LayerNorm(d_model, layer_norm_eps, **common))
        for block in blocks:
            self.add_module(f"dropout{block}", Dropout(dropout))
        self.activation = getattr(F, activation) if isinstance(activation, str) else activation
        self._finish()

    def _finish(self) -> None:
        """Adds the attributes that only one kind of layer has."""

    def _residual(self, x: Tensor, norm: Module, block: Callable[..., Any], *args: Any) -> Tensor:
        result: Tensor = x + block(norm(x), *args) if self.norm_first else norm(x + block(x, *args))
        return result

    def _sa_block(
        self,
        x: Tensor,
        attn_mask: Tensor | None,
        key_padding_mask: Tensor | None,
        is_causal: bool = False,
    ) -> Any:
        return self.dropout1(attend(self.self_attn, x, x, attn_mask, key_padding_mask, is_causal))

    def _feed_forward(self, x: Tensor) -> Any:
        return self.linear2(self.dropout(self.activation(self.linear1(x))))


def attend(
    layer: Module, x: Tensor, source: Tensor, mask: Any, padding: Any, is_causal: bool
) -> Any:
    """The output of a ``MultiheadAttention``, without its weights."""
    options = {"attn_mask": mask, "key_padding_mask": padding, "is_causal": is_causal}
    return layer(x, source, source, need_weights=False, **options)[0]
