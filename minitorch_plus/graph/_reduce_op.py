"""The reductions of a graph."""

from enum import auto

from ._named_op import NamedOp


class ReduceOp(NamedOp):
    """How to combine elements. Ties for ``MAX`` or ``MIN`` share the gradient evenly."""

    SUM = auto()
    MEAN = auto()
    MAX = auto()
    MIN = auto()
    PRODUCT = auto()
    PROD = "product"
