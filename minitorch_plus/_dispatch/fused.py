"""The base of primitives that are only a faster way to compute other ops."""

from __future__ import annotations

from .primitive import Primitive, decomposed


class Fused(Primitive):
    """It needs no ``vjp``: whenever an operand's gradient is wanted, ``decompose`` runs instead.

    Most are the backward kernels of layers. Their ``decompose`` must work any saved statistics
    out again from the input, on which they depend, or second derivatives are silently wrong.
    """

    jvp = batch = decomposed
