"""The element-wise ops of a graph."""

from enum import auto

from ._named_op import NamedOp


class ElemOp(NamedOp):
    """``RELU``, ``SIGMOID`` and ``ONE_MINUS`` take one operand, and the others two.

    A comparison gives 1 or 0 in its operands' dtype. The fuzzy-logic ops are ``max(a, b)``
    (``OR_MAX``), ``a + b - ab`` (``OR_PROB_SUM``), ``1 - ab`` (``NAND``), ``1 - max(a, b)``
    (``NOR``) and ``a + b - 2ab`` (``XOR``).
    """

    RELU = auto()
    SIGMOID = auto()
    ONE_MINUS = auto()
    ADD = auto()
    SUBTRACT = auto()
    MULTIPLY = auto()
    DIVIDE = auto()
    MIN = auto()
    MAX = auto()
    EQ = auto()
    NE = auto()
    LT = auto()
    LE = auto()
    GT = auto()
    GE = auto()
    OR_MAX = auto()
    OR_PROB_SUM = auto()
    NAND = auto()
    NOR = auto()
    XOR = auto()
    SUB = "subtract"
    MUL = "multiply"
    DIV = "divide"
    LTE = "le"
    GTE = "ge"
