"""The observer that only names a dtype."""

from __future__ import annotations

from typing import NoReturn

from ...._core.dtype import dtype as DType
from ...._core.dtypes import float32
from ...._tensor import Tensor
from ._observer_base import ObserverBase


class PlaceholderObserver(ObserverBase):
    """Stands where there is no range to find beforehand: for float16, or a dynamic layer's input.

    Args:
        dtype: What the values would be quantised to.
        quant_min: The lowest level.
        quant_max: The highest.
        is_dynamic: Whether the range is to be found anew for each input.
    """

    def __init__(
        self,
        dtype: DType = float32,
        *,
        quant_min: int | None = None,
        quant_max: int | None = None,
        is_dynamic: bool = False,
    ) -> None:
        super().__init__(dtype, is_dynamic)
        self.quant_min, self.quant_max = quant_min, quant_max

    def forward(self, x: Tensor) -> Tensor:
        return x

    def calculate_qparams(self) -> NoReturn:
        """Raises ``RuntimeError``, since it keeps no range."""
        raise RuntimeError("a PlaceholderObserver has no scale or zero point")

    def extra_repr(self) -> str:
        return f"dtype={self.dtype}, is_dynamic={self.is_dynamic}"
