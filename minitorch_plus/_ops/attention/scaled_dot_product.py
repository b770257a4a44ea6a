"""The functions of softmax attention."""

from __future__ import annotations

from typing import Any

from ..._core import dtypes
from ..._dispatch import Tensor, bind_several, public
from ..arguments import as_float
from ..dropout.dropout import check_probability
from .attention import Attention
from .attention_backward import AttentionBackward
from .operands import Operands


@public
def scaled_dot_product_attention(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attn_mask: Tensor | None = None,
    dropout_p: float = 0.0,
    is_causal: bool = False,
    *,
    scale: float | None = None,
    enable_gqa: bool = False,
) -> Tensor:
    """``softmax(query @ key.mT * scale + attn_mask) @ value``, of shape ``(*, L, Ev)``.

    Memory is linear in the lengths, in training too, except for one byte a score under dropout.
    A query that may attend to no key gives zeros.

    Args:
        query: ``(*, L, E)``.
        key: ``(*, S, E)``.
        value: ``(*, S, Ev)``.
        attn_mask: Broadcasts to ``(*, L, S)``. Floats are added to the scores; with bools, True
            marks the keys that count. It may also come from ``nn.attention.bias``.
        dropout_p: The share of weights to drop. It applies whenever it is above zero.
        is_causal: Query ``i`` sees only the keys up to ``i``.
        scale: By default ``1 / sqrt(E)``.
        enable_gqa: Key and value may have fewer heads (dimension -3), each serving a group of
            the query's.

    Example:
        >>> x = torch.zeros(3, 4)
        >>> F.scaled_dot_product_attention(x, x, torch.eye(3), is_causal=True)
        tensor([[1.0000, 0.0000, 0.0000],
                [0.5000, 0.5000, 0.0000],
                [0.3333, 0.3333, 0.3333]])
    """
    if hasattr(type(attn_mask), "_materialize"):  # one of `nn.attention.bias`
        bias: Any = attn_mask
        if is_causal:
            raise ValueError("a CausalBias can't be combined with is_causal=True")
        is_causal = not bias._diagonal
        attn_mask = None if is_causal else bias._materialize(query.device)
    return attention_forward(
        query, key, value, attn_mask, dropout_p, is_causal, scale=scale, enable_gqa=enable_gqa
    )[0]


def attention_forward(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attn_mask: Tensor | None = None,
    dropout_p: float = 0.0,
    is_causal: bool = False,
    *,
    scale: float | None = None,
    enable_gqa: bool = False,
) -> tuple[Tensor, Tensor]:
    """``scaled_dot_product_attention``, and the ``(*, L)`` log-sum-exp of each query's scores.

    Both are differentiable. The second is at least float32, and 0 for a query that sees no key.
    """
    check_probability(dropout_p, RuntimeError)
    x = Operands(query, key, value, attn_mask, scale, enable_gqa)
    keep, boost = None, 1.0
    if dropout_p > 0:
        shape, share = (*x.q.shape[:3], x.k.shape[2]), 1 - as_float(dropout_p)
        keep = query.new_empty(shape, dtype=dtypes.bool_)
        keep, boost = (keep.bernoulli_(share), 1 / share) if share > 0 else (keep.zero_(), 1.0)
    # Where PyTorch runs its fused kernel, its result lies in memory as the query does. Elsewhere
    # it is row-major, and may be written to before backward.
    spec = query._spec
    as_query = (
        (keep is None or query.is_cuda)
        and spec.ndim == 4
        and spec.strides[-1] == spec.itemsize
        and spec.shape[-1] == value._spec.shape[-1]
        and (attn_mask is None or (attn_mask._spec.ndim != 3 and not attn_mask.requires_grad))
    )
    op = Attention(boost, x.scale, bool(is_causal), as_query)
    out, logsumexp = bind_several(op, x.q, x.k, x.v, x.mask, keep)
    if not as_query and out.requires_grad:
        out = out.clone()
    return x.unfolded(out), x.unfolded(logsumexp)


def attention_backward(
    grad: Tensor,
    query: Tensor,
    key: Tensor,
    value: Tensor,
    out: Tensor,
    logsumexp: Tensor,
    attn_mask: Tensor | None = None,
    is_causal: bool = False,
    *,
    scale: float | None = None,
    enable_gqa: bool = False,
) -> tuple[Tensor, ...]:
    """The gradients of query, key and value, from that of ``attention_forward``'s first result.

    ``out`` and ``logsumexp`` are what that call returned, without dropout. No graph is recorded.
    """
    inputs = query.detach(), key.detach(), value.detach()
    x = Operands(*inputs, None if attn_mask is None else attn_mask.detach(), scale, enable_gqa)
    wanted = (*x.batch, query.shape[-2], value.shape[-1])
    if (grad.shape, out.shape, logsumexp.shape) != (wanted, wanted, wanted[:-1]):
        raise RuntimeError(
            f"attention_backward: expected grad and out {list(wanted)} and logsumexp "
            f"{list(wanted[:-1])}, not {list(grad.shape)}, {list(out.shape)} and "
            f"{list(logsumexp.shape)}"
        )
    grad, out = (x.folded(t.detach()).to(query._dtype) for t in (grad, out))
    offsets = x.folded(logsumexp.detach()[..., None]).to(query._dtype._wide).squeeze(-1)
    op, unused = AttentionBackward(1.0, x.scale, bool(is_causal)), offsets.new_zeros(offsets.shape)
    grads = bind_several(op, grad, unused, x.q, x.k, x.v, out, offsets, x.mask, None)
    return tuple(_summed_to(x.unfolded(g), like) for g, like in zip(grads, inputs, strict=True))


def _summed_to(grad: Tensor, like: Tensor) -> Tensor:
    if like.ndim > 2 and like.shape[-3] not in (1, grad.shape[-3]):  # grouped heads
        grad = grad.unflatten(-3, (like.shape[-3], -1)).sum(-3)
    return grad.sum_to_size(like.shape).to(like._dtype)
