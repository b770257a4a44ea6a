"""Derivatives of a function at a point: whole matrices, and their products with vectors.

Each takes a function of one tensor or several, and ``inputs``, which is a tensor or a tuple.
Results are nested as the inputs and outputs are. With ``create_graph`` they can be differentiated
further. With ``strict``, a result that is zero because an output doesn't depend on an input is an
error.
"""

from ._matrices import hessian, jacobian
from ._products import hvp, jvp, vhp, vjp

__all__ = ["hessian", "hvp", "jacobian", "jvp", "vhp", "vjp"]
