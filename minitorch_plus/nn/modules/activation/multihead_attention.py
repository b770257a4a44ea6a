"""The attention layer."""

from __future__ import annotations

from ...._core.device import DeviceLike
from ...._core.dtypes import DTypeLike
from ...._ops.exports import empty
from ...._tensor import Tensor
from ... import functional as F, init
from ...parameter import Parameter
from ..linear import NonDynamicallyQuantizableLinear
from ..module import Module


class MultiheadAttention(Module):
    r"""Attention in several heads, whose results are joined and projected.

    Head :math:`i` is :math:`\text{softmax}(Q W^q_i (K W^k_i)^T / \sqrt{d}) \, V W^v_i`.

    The query is ``(L, [N,] embed_dim)``, as is the output; :math:`d` is ``embed_dim / num_heads``.

    Args:
        embed_dim: The features of the query and the output, shared among the heads.
        num_heads: How many heads.
        dropout: The share of attention weights to drop in training.
        bias: Whether the projections have biases.
        add_bias_kv: Adds a learned position to the keys and values.
        add_zero_attn: Adds a position of zeros to them.
        kdim: The features of the key, if not ``embed_dim``.
        vdim: The features of the value, if not ``embed_dim``.
        batch_first: Sequences are ``(N, length, features)``, not ``(length, N, features)``.

    Example:
        >>> x = torch.ones(5, 2, 8)
        >>> output, weights = nn.MultiheadAttention(8, 4)(x, x, x)
        >>> output.shape, weights.shape
        (torch.Size([5, 2, 8]), torch.Size([2, 5, 5]))
    """

    def __init__(
        self,
        embed_dim: int,
        num_heads: int,
        dropout: float = 0.0,
        bias: bool = True,
        add_bias_kv: bool = False,
        add_zero_attn: bool = False,
        kdim: int | None = None,
        vdim: int | None = None,
        batch_first: bool = False,
        device: DeviceLike | None = None,
        dtype: DTypeLike | None = None,
    ) -> None:
        if embed_dim <= 0 or num_heads <= 0:
            raise ValueError(f"embed_dim and num_heads must be above 0: {embed_dim}, {num_heads}")
        if embed_dim % num_heads:
            raise AssertionError(
                f"embed_dim must be divisible by num_heads: {embed_dim} and {num_heads}"
            )
        super().__init__()
        self.embed_dim = embed_dim
        self.kdim = embed_dim if kdim is None else kdim
        self.vdim = embed_dim if vdim is None else vdim
        self._qkv_same_embed_dim = self.kdim == self.vdim == embed_dim
        self.num_heads = num_heads
        self.dropout = dropout
        self.batch_first = batch_first
        self.head_dim = embed_dim // num_heads

        def new(wanted: bool, *shape: int) -> Parameter | None:
            return Parameter(empty(shape, device=device, dtype=dtype)) if wanted else None

        packed = self._qkv_same_embed_dim
        self.register_parameter("in_proj_weight", new(packed, 3 * embed_dim, embed_dim))
        for name, features in (("q", embed_dim), ("k", self.kdim), ("v", self.vdim)):
            self.register_parameter(f"{name}_proj_weight", new(not packed, embed_dim, features))
        self.register_parameter("in_proj_bias", new(bias, 3 * embed_dim))
        self.out_proj = NonDynamicallyQuantizableLinear(embed_dim, embed_dim, bias, device, dtype)
        self.bias_k = new(add_bias_kv, 1, 1, embed_dim)
        self.bias_v = new(add_bias_kv, 1, 1, embed_dim)
        self.add_zero_attn = add_zero_attn
        self._reset_parameters()

    def _reset_parameters(self) -> None:
        for fill, tensors in (
            (init.xavier_uniform_, [getattr(self, f"{x}_proj_weight") for x in ("in", *"qkv")]),
            (init.zeros_, [self.in_proj_bias, self.out_proj.bias]),
            (init.xavier_normal_, [self.bias_k, self.bias_v]),
        ):
            for tensor in tensors:
                if tensor is not None:
                    fill(tensor)

    def forward(
        self,
        query: Tensor,
        key: Tensor,
        value: Tensor,
        key_padding_mask: Tensor | None = None,
        need_weights: bool = True,
        attn_mask: Tensor | None = None,
        average_attn_weights: bool = True,
        is_causal: bool = False,
    ) -> tuple[Tensor, Tensor | None]:
        """Returns the output, shaped like the query, and the weights if they are wanted.

        In a bool mask True hides a key; a float mask is added to the scores.

        Args:
            query: ``(L, [N,] embed_dim)``.
            key: ``(S, [N,] kdim)``.
            value: ``(S, [N,] vdim)``.
            key_padding_mask: ``([N,] S)``.
            need_weights: Without the ``([N,] L, S)`` weights, the fused kernel runs.
            attn_mask: ``(L, S)`` or ``(N * num_heads, L, S)``.
            average_attn_weights: Average the weights over the heads.
            is_causal: Promises that ``attn_mask`` is the causal mask.
        """
        swap = self.batch_first and query.ndim == 3
        if swap:  # inputs that were one object stay so, which saves two products
            swapped = {id(x): x.transpose(0, 1) for x in (query, key, value)}
            query, key, value = swapped[id(query)], swapped[id(key)], swapped[id(value)]
        output, weights = F.multi_head_attention_forward(
            query, key, value, self.embed_dim, self.num_heads,
            self.in_proj_weight, self.in_proj_bias, self.bias_k, self.bias_v, self.add_zero_attn,
            self.dropout, self.out_proj.weight, self.out_proj.bias, self.training,
            key_padding_mask, need_weights, attn_mask, not self._qkv_same_embed_dim,
            self.q_proj_weight, self.k_proj_weight, self.v_proj_weight,
            average_attn_weights=average_attn_weights, is_causal=is_causal,
        )  # fmt: skip
        return output.transpose(0, 1) if swap else output, weights
