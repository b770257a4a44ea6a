"""The encoder-decoder transformer."""

from __future__ import annotations

from typing import Any

from ...._core.device import DeviceLike
from ...._core.dtypes import DTypeLike
from ...._tensor import Tensor
from ... import functional as F, init
from ..module import Module
from ..normalization import LayerNorm
from ._causal_mask import causal_mask
from ._transformer_layer import Activation
from .transformer_decoder import TransformerDecoder
from .transformer_decoder_layer import TransformerDecoderLayer
from .transformer_encoder import TransformerEncoder
from .transformer_encoder_layer import TransformerEncoderLayer


class Transformer(Module):
    """An encoder and a decoder: ``decoder(tgt, encoder(src))``.

    ``src`` is ``(S, [N,] d_model)``; ``tgt`` and the output are ``(T, [N,] d_model)``. It has no
    embeddings and no positional encoding. The other arguments are those of
    ``TransformerEncoderLayer``.

    Args:
        num_encoder_layers: The depth of the encoder.
        num_decoder_layers: The depth of the decoder.
        custom_encoder: A module to use in place of the usual encoder.
        custom_decoder: A module to use in place of the usual decoder.

    Example:
        >>> model = nn.Transformer(8, 2, 1, 1, 16)
        >>> mask = model.generate_square_subsequent_mask(4)
        >>> model(torch.ones(5, 3, 8), torch.ones(4, 3, 8), tgt_mask=mask).shape
        torch.Size([4, 3, 8])
    """

    generate_square_subsequent_mask = staticmethod(causal_mask)

    def __init__(
        self,
        d_model: int = 512,
        nhead: int = 8,
        num_encoder_layers: int = 6,
        num_decoder_layers: int = 6,
        dim_feedforward: int = 2048,
        dropout: float = 0.1,
        activation: Activation = F.relu,
        custom_encoder: Any = None,
        custom_decoder: Any = None,
        layer_norm_eps: float = 1e-5,
        batch_first: bool = False,
        norm_first: bool = False,
        bias: bool = True,
        device: DeviceLike | None = None,
        dtype: DTypeLike | None = None,
    ) -> None:
        super().__init__()

        def build(stack: type[Module], layer: type[Module], count: int) -> Module:
            first = layer(
                d_model, nhead, dim_feedforward, dropout, activation, layer_norm_eps, batch_first,
                norm_first, bias, device, dtype,
            )  # fmt: skip
            norm = LayerNorm(d_model, layer_norm_eps, bias=bias, device=device, dtype=dtype)
            return stack(first, count, norm)

        if custom_encoder is None:
            custom_encoder = build(TransformerEncoder, TransformerEncoderLayer, num_encoder_layers)
        if custom_decoder is None:
            custom_decoder = build(TransformerDecoder, TransformerDecoderLayer, num_decoder_layers)
        self.encoder = custom_encoder
        self.decoder = custom_decoder
        self._reset_parameters()
        self.d_model = d_model
        self.nhead = nhead
        self.batch_first = batch_first

    def _reset_parameters(self) -> None:
        for parameter in self.parameters():
            if parameter.ndim > 1:
                init.xavier_uniform_(parameter)

    def forward(
        self,
        src: Tensor,
        tgt: Tensor,
        src_mask: Tensor | None = None,
        tgt_mask: Tensor | None = None,
        memory_mask: Tensor | None = None,
        src_key_padding_mask: Tensor | None = None,
        tgt_key_padding_mask: Tensor | None = None,
        memory_key_padding_mask: Tensor | None = None,
        src_is_causal: bool | None = None,
        tgt_is_causal: bool | None = None,
        memory_is_causal: bool = False,
    ) -> Any:
        """Encodes ``src`` as the memory, and decodes ``tgt`` with it.

        In a bool mask True hides a key; a float mask is added to the scores.

        Args:
            src: The source sequence, ``(S, [N,] d_model)``.
            tgt: The target sequence, ``(T, [N,] d_model)``.
            src_mask: ``(S, S)``, for the source's attention to itself.
            tgt_mask: ``(T, T)``, for the target's attention to itself.
            memory_mask: ``(T, S)``, for the target's attention to the memory.
            src_key_padding_mask: ``([N,] S)``: the source's padding.
            tgt_key_padding_mask: ``([N,] T)``: the target's padding.
            memory_key_padding_mask: ``([N,] S)``: the memory's padding.
            src_is_causal: Promises that ``src_mask`` is the causal mask. With None, the mask is
                examined.
            tgt_is_causal: Promises that ``tgt_mask`` is the causal mask.
            memory_is_causal: Promises that ``memory_mask`` is the causal mask.
        """
        batch = 0 if self.batch_first else 1
        batches_differ = src.ndim == 3 and src.size(batch) != tgt.size(batch)
        if batches_differ or not src.size(-1) == tgt.size(-1) == self.d_model:
            raise RuntimeError(
                f"src and tgt must have equal batches and d_model={self.d_model} features, "
                f"but have shapes {list(src.shape)} and {list(tgt.shape)}"
            )
        memory = self.encoder(
            src, mask=src_mask, src_key_padding_mask=src_key_padding_mask, is_causal=src_is_causal
        )
        return self.decoder(
            tgt,
            memory,
            tgt_mask=tgt_mask,
            memory_mask=memory_mask,
            tgt_key_padding_mask=tgt_key_padding_mask,
            memory_key_padding_mask=memory_key_padding_mask,
            tgt_is_causal=tgt_is_causal,
            memory_is_causal=memory_is_causal,
        )
