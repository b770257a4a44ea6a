"""Transforms of functions, which nest. Arguments and results may be nested containers."""

from ._derivatives import grad, grad_and_value, hessian, jacrev, vjp
from ._forward import jacfwd, jvp, linearize
from ._modules import functional_call, replace_all_batch_norm_modules_, stack_module_state
from ._vmap import vmap

__all__ = [
    "functional_call",
    "grad",
    "grad_and_value",
    "hessian",
    "jacfwd",
    "jacrev",
    "jvp",
    "linearize",
    "replace_all_batch_norm_modules_",
    "stack_module_state",
    "vjp",
    "vmap",
]
