"""The chi-squared distribution."""

from __future__ import annotations

from typing import ClassVar

from .._tensor import Tensor
from . import constraints
from ._shapes import Number
from .gamma import Gamma


class Chi2(Gamma):
    """The sum of the squares of ``df`` standard normal values."""

    arg_constraints: ClassVar = {"df": constraints.positive}

    def __init__(self, df: Number, validate_args: bool | None = None) -> None:
        super().__init__(0.5 * df, 0.5, validate_args)

    @property
    def df(self) -> Tensor:
        """The degrees of freedom."""
        return 2 * self.concentration
