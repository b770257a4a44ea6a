"""One layer of a transformer's decoder."""

from __future__ import annotations

from typing import Any

from ...._tensor import Tensor
from ._transformer_layer import _TransformerLayer, attend


class TransformerDecoderLayer(_TransformerLayer):
    """Self-attention, attention to the encoder's ``memory``, then a feed-forward network.

    ``tgt`` and the output are ``(T, [N,] d_model)``, and ``memory`` is ``(S, [N,] d_model)``. The
    arguments are those of ``TransformerEncoderLayer``.

    Example:
        >>> nn.TransformerDecoderLayer(8, 2, 16)(torch.ones(4, 3, 8), torch.ones(5, 3, 8)).shape
        torch.Size([4, 3, 8])
    """

    _attentions = ("self_attn", "multihead_attn")

    def forward(
        self,
        tgt: Tensor,
        memory: Tensor,
        tgt_mask: Tensor | None = None,
        memory_mask: Tensor | None = None,
        tgt_key_padding_mask: Tensor | None = None,
        memory_key_padding_mask: Tensor | None = None,
        tgt_is_causal: bool = False,
        memory_is_causal: bool = False,
    ) -> Tensor:
        """Decodes ``tgt``. The other arguments are those of ``Transformer.forward``.

        Args:
            memory: The encoder's output, ``(S, [N,] d_model)``.
        """
        own = tgt_mask, tgt_key_padding_mask, tgt_is_causal
        across = memory_mask, memory_key_padding_mask, memory_is_causal
        x = self._residual(tgt, self.norm1, self._sa_block, *own)
        x = self._residual(x, self.norm2, self._mha_block, memory, *across)
        return self._residual(x, self.norm3, self._ff_block)

    def _mha_block(
        self,
        x: Tensor,
        mem: Tensor,
        attn_mask: Tensor | None,
        key_padding_mask: Tensor | None,
        is_causal: bool = False,
    ) -> Any:
        masks = attn_mask, key_padding_mask, is_causal
        return self.dropout2(attend(self.multihead_attn, x, mem, *masks))

    def _ff_block(self, x: Tensor) -> Any:
        return self.dropout3(self._feed_forward(x))
