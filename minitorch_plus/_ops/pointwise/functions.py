"""What this family adds to the package's top level."""

from .arithmetic import add, conj_physical, mul, neg, neg_, sub, true_divide
from .arithmetic import conjugate as conj
from .comparison import eq, ge, gt, le, lt, ne
from .exponential import exp, exp_, log, log_, sqrt, sqrt_

__all__ = [
    "add",
    "conj",
    "conj_physical",
    "eq",
    "exp",
    "exp_",
    "ge",
    "gt",
    "le",
    "log",
    "log_",
    "lt",
    "mul",
    "ne",
    "neg",
    "neg_",
    "sqrt",
    "sqrt_",
    "sub",
    "true_divide",
]
