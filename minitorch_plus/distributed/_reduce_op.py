"""The ways to combine tensors."""

import enum


class ReduceOp(enum.Enum):
    """How a reduction combines the ranks' elements.

    Complex numbers take only ``SUM`` and ``AVG``, and the bitwise ones need integers or booleans.
    ``AVG`` of integers rounds towards zero.
    """

    SUM = 0
    AVG = 1
    PRODUCT = 2
    MIN = 3
    MAX = 4
    BAND = 5
    BOR = 6
    BXOR = 7


# PyTorch's members are of this inner class, which programs name in annotations and isinstance.
ReduceOp.RedOpType = ReduceOp  # type: ignore[attr-defined]
