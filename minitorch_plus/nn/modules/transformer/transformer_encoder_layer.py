"""One layer of a transformer's encoder."""

from __future__ import annotations

from typing import Any

from ...._tensor import Tensor
from ... import functional as F
from ..activation import GELU, ReLU
from ._transformer_layer import _TransformerLayer


class TransformerEncoderLayer(_TransformerLayer):
    """Self-attention, then a feed-forward network, each as ``norm(x + block(x))``.

    Input and output are ``(S, [N,] d_model)``. The feed-forward network is
    ``linear2(dropout(activation(linear1(x))))``.

    Args:
        d_model: The features of each position.
        nhead: The heads of attention.
        dim_feedforward: The width of the feed-forward network.
        dropout: The share to drop, in training.
        activation: ``"relu"``, ``"gelu"`` or a function.
        layer_norm_eps: The ``eps`` of the norms.
        batch_first: ``N`` comes first.
        norm_first: Each block is ``x + block(norm(x))``.
        bias: Whether the linear layers and norms have biases.

    Example:
        >>> nn.TransformerEncoderLayer(8, 2, 16)(torch.ones(5, 3, 8)).shape
        torch.Size([5, 3, 8])
    """

    _attentions = ("self_attn",)

    def _finish(self) -> None:
        # PyTorch reads this from a pickled layer.
        relu = self.activation is F.relu or isinstance(self.activation, ReLU)
        gelu = self.activation is F.gelu or isinstance(self.activation, GELU)
        self.activation_relu_or_gelu = relu + 2 * gelu

    def forward(
        self,
        src: Tensor,
        src_mask: Tensor | None = None,
        src_key_padding_mask: Tensor | None = None,
        is_causal: bool = False,
    ) -> Tensor:
        """Encodes ``src``. The other arguments are those of ``Transformer.forward``.

        Args:
            is_causal: Promises that ``src_mask`` is the causal mask.
        """
        x = self._residual(
            src, self.norm1, self._sa_block, src_mask, src_key_padding_mask, is_causal
        )
        return self._residual(x, self.norm2, self._ff_block)

    def _ff_block(self, x: Tensor) -> Any:
        return self.dropout2(self._feed_forward(x))
