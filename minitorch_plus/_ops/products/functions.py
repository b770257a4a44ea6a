"""What this family adds to the package's top level."""

from .added import addbmm, addmm, addmv, addmv_, addr, baddbmm
from .einsum import einsum
from .fixed_rank import bmm, dot, mm, mv, outer, vdot
from .fixed_rank import outer as ger
from .matmul import matmul
from .tensor_products import bilinear, cross, inner, kron, tensordot

__all__ = [
    "addbmm",
    "addmm",
    "addmv",
    "addmv_",
    "addr",
    "baddbmm",
    "bilinear",
    "bmm",
    "cross",
    "dot",
    "einsum",
    "ger",
    "inner",
    "kron",
    "matmul",
    "mm",
    "mv",
    "outer",
    "tensordot",
    "vdot",
]
