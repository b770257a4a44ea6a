"""The older kind of backward hook, which sees the gradients of a module's last op."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from ...._dispatch import OpNode
from ...._ops.embedding.embedding import Embedding
from ...._ops.normalization.frozen_batch_norm import FrozenBatchNorm
from ...._ops.products.linear import Linear
from ...._tensor import Tensor
from .backward_hooks import replaced
from .global_hooks import Hook

Gradients = tuple[Any, ...]

_INPUTS_IN_PYTORCH: dict[type, int] = {Embedding: 1, FrozenBatchNorm: 3}  # where ours have more


def hook_last_op(module: object, result: Any, hooks: Iterable[Hook]) -> None:
    """Attaches hooks to the node that made the first output, as if that were PyTorch's node."""
    while not isinstance(result, Tensor):
        result = next(iter(result.values())) if isinstance(result, dict) else result[0]
    if (node := result.grad_fn) is None:
        return
    op = type(node.plan.op) if isinstance(node, OpNode) else object
    for hook in (partial(hook, module) for hook in hooks):
        if op is Linear and result.ndim != 2:
            node.register_prehook(partial(_as_reshape, hook))
        elif op is Linear and isinstance(node, OpNode):
            node.register_hook(partial(_as_product, hook, node.plan.signature[2] is not None))
        else:
            count = _INPUTS_IN_PYTORCH.get(op, len(node.next_functions))
            node.register_hook(partial(_on_first, hook, count))


def _on_first(hook: Callable[..., Any], count: int, into: Gradients, out: Gradients) -> Gradients:
    return *replaced(into[:count], hook(into[:count], out)), *into[count:]


def _as_product(
    hook: Callable[..., Any], has_bias: bool, into: Gradients, out: Gradients
) -> Sequence[Any]:
    """PyTorch's ``linear`` of a matrix is ``addmm(bias, input, weight.T)``, or else ``mm``."""
    x, weight, bias = into
    shown = (bias, x, weight if weight is None else weight.t())[not has_bias :]
    *first, x, weight = replaced(shown, hook(shown, out))
    return x, weight if weight is None else weight.t(), first[0] if first else None


def _as_reshape(hook: Callable[..., Any], out: Gradients) -> Gradients:
    """On any other input it ends with a reshape, from a matrix."""
    shown = (out[0].unsqueeze(0).flatten(0, -2),)
    return (replaced(shown, hook(shown, out))[0].reshape(out[0].shape),)
