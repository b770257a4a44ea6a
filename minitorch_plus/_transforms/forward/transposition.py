"""The rule for forward mode that any op with a ``vjp`` has."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..._core import state
from ..._dispatch import LazyGradient, Tensor, is_tensor
from ..._dispatch.graph.view import current_edge
from ..backward_pass import BackwardPass, conform, dense
from ..differentiating import differentiating
from ..transform import settings
from .whole_node import WholeNode


def transposed(node: WholeNode, outputs: Sequence[Tensor], tangents: Sequence[Any]) -> list[Any]:
    """``vjp`` is linear in the gradients, so its own ``vjp`` takes tangents to the outputs'."""
    given = filter(is_tensor, (*node.operands, *tangents))
    record = state.grad_enabled and any(x.requires_grad for x in given)
    roots, seeds = [], []
    with differentiating(), settings(saved_tensor_hooks=None):
        grads = [dummy(y.new_zeros(y.shape)) for y in outputs]
        found: Any = node.plan.op.vjp(node, *grads)
        found = found if type(found) in (tuple, list) else (found,)
        for x, tangent, grad in zip(node.operands, tangents, found, strict=False):
            if tangent is None or grad is None:
                continue
            grad = dense(grad, x._spec) if type(grad) is LazyGradient else conform(grad, x._spec)
            if edge := current_edge(grad):  # or else it is zero
                roots.append(edge)
                seeds.append(tangent)
    targets: list[Any] = [grad._edge for grad in grads]
    walk = BackwardPass(record, record, targets, accumulate=False)
    walk.run(roots, seeds)
    return [*map(walk.gradient, targets)]


def dummy(tensor: Tensor) -> Tensor:
    """Makes a fresh tensor a leaf by which only its maker will differentiate."""
    tensor.requires_grad_()._accumulator.spent = True
    return tensor
