"""Transforms of functions, which nest. Arguments and results may be nested containers."""

from ._derivatives import grad, grad_and_value, hessian, jacfwd, jacrev, jvp, vjp
from ._modules import functional_call, stack_module_state
from ._vmap import vmap

__all__ = [
    "functional_call",
    "grad",
    "grad_and_value",
    "hessian",
    "jacfwd",
    "jacrev",
    "jvp",
    "stack_module_state",
    "vjp",
    "vmap",
]
