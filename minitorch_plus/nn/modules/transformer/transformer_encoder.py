"""A stack of encoder layers."""

from __future__ import annotations

import copy

from ...._core import state
from ...._core.dtypes import bool_
from ...._kernels import switches
from ...._ops.exports import arange
from ...._tensor import Tensor
from ...._transforms.autocast import active_autocast
from ..container import ModuleList
from ..module import Module
from ._causal_mask import is_causal_mask
from .transformer_encoder_layer import TransformerEncoderLayer


class TransformerEncoder(Module):
    """``num_layers`` copies of ``encoder_layer``, then ``norm``, on ``(S, [N,] d_model)``.

    As in PyTorch, padded positions leave the last layer as zeros in evaluation mode, if no
    gradient is wanted and there is no ``mask``. That needs ``batch_first`` layers that have biases,
    an even number of heads, ReLU or GELU, and no ``norm_first``.

    Args:
        encoder_layer: The layer to copy.
        num_layers: How many copies.
        norm: What to apply at the end.
        enable_nested_tensor: If False, padded positions are always computed.
        mask_check: Give zeros only if all padding is at the ends. If False, that is assumed.

    Example:
        >>> encoder = nn.TransformerEncoder(nn.TransformerEncoderLayer(8, 2, 16), 2)
        >>> encoder(torch.ones(5, 3, 8)).shape
        torch.Size([5, 3, 8])
    """

    def __init__(
        self,
        encoder_layer: Module,
        num_layers: int,
        norm: Module | None = None,
        enable_nested_tensor: bool = True,
        mask_check: bool = True,
    ) -> None:
        super().__init__()
        self.layers = ModuleList(copy.deepcopy(encoder_layer) for _ in range(num_layers))
        self.num_layers = num_layers
        self.norm = norm
        self.enable_nested_tensor = enable_nested_tensor
        self.use_nested_tensor = enable_nested_tensor and _is_standard(encoder_layer)
        self.mask_check = mask_check

    def forward(
        self,
        src: Tensor,
        mask: Tensor | None = None,
        src_key_padding_mask: Tensor | None = None,
        is_causal: bool | None = None,
    ) -> Tensor:
        """Encodes ``src``. The other arguments are those of ``Transformer.forward``.

        Args:
            mask: ``(S, S)``. True hides a key; a float is added to the score.
            is_causal: Promises that ``mask`` is the causal mask. With None, the mask is examined.
        """
        causal = is_causal_mask(mask, is_causal, src, self.layers[0].self_attn.batch_first)
        x, padding = src, src_key_padding_mask
        skipped = None if padding is None or mask is not None else self._skipped(src, padding)
        if skipped is not None:  # not even a NaN there may reach the rest
            x, padding = x.masked_fill(skipped[..., None], 0), skipped
        for layer in self.layers:
            x = layer(x, src_mask=mask, is_causal=causal, src_key_padding_mask=padding)
        if skipped is not None:
            x = x.masked_fill(skipped[..., None], 0)
        return x if self.norm is None else self.norm(x)

    def _skipped(self, src: Tensor, padding: Tensor) -> Tensor | None:
        """The positions that PyTorch would leave out of a nested tensor, if it would make one."""
        first = self.layers[0]
        if (
            not (self.use_nested_tensor and switches.attention_fast_path)
            or first.training
            or state.exporting
            or (src.ndim, padding.shape) != (3, src.shape[:2])
            or not (padding.is_floating_point() or padding.dtype is bool_)
            or active_autocast("cuda")
            or (state.grad_enabled and any(t.requires_grad for t in (src, *first.parameters())))
        ):
            return None
        padded = padding != 0
        past_the_end = arange(src.shape[1], device=src.device) >= (~padded).sum(1, True)
        return None if self.mask_check and not padded.equal(past_the_end) else past_the_end


def _is_standard(layer: Module) -> bool:
    if not isinstance(layer, TransformerEncoderLayer):
        return False
    attention = layer.self_attn
    return bool(
        attention.batch_first
        and attention._qkv_same_embed_dim
        and attention.in_proj_bias is not None
        and attention.num_heads % 2 == 0
        and layer.activation_relu_or_gelu
        and not layer.norm_first
        and layer.norm1.eps == layer.norm2.eps
    )
