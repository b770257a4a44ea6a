"""Attention in several heads, between an input and an output projection."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

from ..._dispatch import Tensor, public
from ..dropout.dropout import dropout
from ..products.linear import linear
from ..shaping.cat import cat
from .head_masks import merged_mask
from .scaled_dot_product import scaled_dot_product_attention


@public
def multi_head_attention_forward(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    embed_dim_to_check: int,
    num_heads: int,
    in_proj_weight: Tensor | None,
    in_proj_bias: Tensor | None,
    bias_k: Tensor | None,
    bias_v: Tensor | None,
    add_zero_attn: bool,
    dropout_p: float,
    out_proj_weight: Tensor,
    out_proj_bias: Tensor | None,
    training: bool = True,
    key_padding_mask: Tensor | None = None,
    need_weights: bool = True,
    attn_mask: Tensor | None = None,
    use_separate_proj_weight: bool = False,
    q_proj_weight: Tensor | None = None,
    k_proj_weight: Tensor | None = None,
    v_proj_weight: Tensor | None = None,
    static_k: Tensor | None = None,
    static_v: Tensor | None = None,
    average_attn_weights: bool = True,
    is_causal: bool = False,
) -> tuple[Tensor, Tensor | None]:
    """The computation of ``nn.MultiheadAttention``, on ``(length, [batch,] features)``.

    ``static_k`` and ``static_v``, of shape ``(batch * heads, S, head size)``, take the place of
    the projected key and value.
    """
    _check_inputs(query, key, value, embed_dim_to_check, num_heads)
    if is_causal and attn_mask is None:
        raise RuntimeError("Need attn_mask if specifying the is_causal hint")
    separate = (q_proj_weight, k_proj_weight, v_proj_weight) if use_separate_proj_weight else None
    q, k, v = _project((query, key, value), in_proj_weight, separate, in_proj_bias)
    batched = query.ndim == 3
    if not batched:
        q, k, v = q[:, None], k[:, None], v[:, None]
        key_padding_mask = None if key_padding_mask is None else key_padding_mask[None]
    length, batch, features = q.shape
    if (bias_k is None) != (bias_v is None):
        raise AssertionError("bias_k and bias_v must be given together")
    k = _key_heads(k, static_k, bias_k, add_zero_attn, num_heads)
    v = _key_heads(v, static_v, bias_v, add_zero_attn, num_heads)
    q = _split_heads(q, num_heads)

    is_causal = is_causal and key_padding_mask is None and not need_weights
    added = (bias_k is not None) + bool(add_zero_attn)
    scores = batch, num_heads, length, k.shape[2] - added
    mask = None if is_causal else merged_mask(attn_mask, key_padding_mask, q, scores, added)
    p = dropout_p if training else 0.0
    weights = None
    if need_weights:
        logits = q * math.sqrt(num_heads / features) @ k.transpose(2, 3)
        weights = dropout((logits if mask is None else logits + mask).softmax(-1), p)
        heads = weights @ v
        weights = weights.mean(1) if average_attn_weights else weights
    else:
        heads = scaled_dot_product_attention(q, k, v, mask, p, is_causal)
    joined = heads.permute(2, 0, 1, 3).reshape(length, batch, features)
    output = linear(joined, out_proj_weight, out_proj_bias)
    if batched:
        return output, weights
    return output.squeeze(1), None if weights is None else weights.squeeze(0)


def _check_inputs(query: Tensor, key: Tensor, value: Tensor, features: int, heads: int) -> None:
    q, k, v = list(query.shape), list(key.shape), list(value.shape)
    if len(q) not in (2, 3) or len(k) != len(q) or k[:-1] != v[:-1]:
        raise AssertionError(
            "expected query (L, [N,] E), key (S, [N,] Ek) and value (S, [N,] Ev), "
            f"but got {q}, {k} and {v}"
        )
    if q[1:-1] != k[1:-1]:
        raise RuntimeError(f"query {q} and key {k} have batches of different sizes")
    if q[-1] != features:
        raise AssertionError(f"was expecting embedding dimension of {features}, but got {q[-1]}")
    if features % heads:
        raise AssertionError(f"embed_dim {features} not divisible by num_heads {heads}")


def _project(
    inputs: Sequence[Tensor], packed: Any, separate: Sequence[Any] | None, bias: Tensor | None
) -> Sequence[Tensor]:
    if any(weight is None for weight in separate or [packed]):
        raise AssertionError("give in_proj_weight, or all three with use_separate_proj_weight")
    if separate is None and inputs[0] is inputs[1] is inputs[2]:  # one product does all three
        return linear(inputs[0], packed, bias).chunk(3, -1)
    biases = (None,) * 3 if bias is None else bias.chunk(3)
    return list(map(linear, inputs, separate or packed.chunk(3), biases))


def _split_heads(x: Tensor, heads: int) -> Tensor:
    length, batch, features = x.shape
    return x.reshape(length, batch, heads, features // heads).permute(1, 2, 0, 3)


def _key_heads(
    x: Tensor, static: Tensor | None, bias: Tensor | None, add_zero: bool, heads: int
) -> Tensor:
    """Keys or values by head, with the learned and the zero position at the end if asked."""
    _, batch, features = x.shape
    if static is None:
        x = _split_heads(x if bias is None else cat([x, bias.expand(1, batch, features)]), heads)
    elif bias is not None:
        raise AssertionError("bias cannot be added to a static key or value")
    elif static.shape[::2] != (batch * heads, features // heads):
        raise AssertionError(
            f"a static key or value must be [{batch * heads}, S, {features // heads}], "
            f"not {list(static.shape)}"
        )
    else:
        x = static.unflatten(0, (batch, heads))
    return cat([x, x.new_zeros((batch, heads, 1, x.shape[3]))], 2) if add_zero else x
