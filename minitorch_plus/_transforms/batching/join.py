"""Puts the results for parts of a batch together."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce

from ..._core import Array, Spec, namespace
from ..._core.promotion import promote_types
from ..._dispatch import Gradients, OpNode, Primitive, Tensor, bind, linear_in, shifting


class Join(Primitive):
    """``cat`` for tensors that are known to fit, which this layer can't reach."""

    dim: int
    widens = False
    jvp, batch = linear_in(), shifting("dim")

    def infer(self, *parts: Spec) -> Spec:
        shape = list(parts[0].shape)
        shape[self.dim] = sum(part.shape[self.dim] for part in parts)
        return parts[0].like(shape)

    def forward(self, *parts: Array) -> Array:
        joined: Array = namespace(parts[0]).concatenate(parts, self.dim)
        return joined

    def decompose_sparse(self, first: Tensor, *others: Tensor) -> Tensor:
        return first._join_sparse(others, self.dim)

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        return grad.split([part.shape[self.dim] for part in node.plan.signature], self.dim)


def join(parts: Sequence[Tensor]) -> Tensor:
    """Batches, one after another."""
    if len(shapes := {part.shape[1:] for part in parts}) > 1:
        raise RuntimeError(
            f"vmap: the results must have one shape, not {sorted(map(list, shapes))}"
        )
    kind = reduce(promote_types, [part._dtype for part in parts])
    return bind(Join(0), *[part.to(kind) for part in parts])
