"""The base of real functions that are evaluated in double precision."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, ClassVar

from ..._core import Array
from ..._kernels.reference.piecewise import in_double
from ..pointwise.analytic import Analytic
from ..pointwise.pointwise import REAL, Pointwise


class Special(Analytic):
    """Its ``function`` takes and gives flat float64 arrays."""

    function: ClassVar[Any]
    accepts = REAL

    def compute(self, *operands: Any) -> Array:
        return in_double(self.function, *operands)


def without_gradient(name: str, kernel: Callable[..., Array], doc: str) -> type[Pointwise]:
    """The op for a function that PyTorch does not differentiate."""
    members = {"function": staticmethod(kernel), "differentiable": False, "__doc__": doc}
    return type(name, (Special,), members)
