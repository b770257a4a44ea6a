"""The observer of a whole tensor's range."""

from __future__ import annotations

import math
import warnings
from typing import Any

from ...._core.dtype import dtype as DType
from ...._core.dtypes import int64, quint8, uint8
from ...._core.iinfo import iinfo
from ...._ops.exports import tensor
from ...._ops.quantized import qscheme as schemes
from ...._tensor import Tensor
from ._observer_base import ObserverBase

FLOAT32_EPS = 2.0**-23


class MinMaxObserver(ObserverBase):
    """Spreads the levels between the smallest and the largest value seen, with zero among them.

    Args:
        dtype: ``quint8`` or ``qint8``.
        qscheme: ``per_tensor_affine``, or ``per_tensor_symmetric`` to have zero in the middle.
        reduce_range: Use only half of the levels.
        quant_min: The lowest level. It goes with ``quant_max``.
        quant_max: The highest.
        factory_kwargs: The ``device`` and ``dtype`` of its buffers.
        eps: The smallest scale.
        is_dynamic: Whether the range is to be found anew for each input.

    Example:
        >>> observer = torch.ao.quantization.MinMaxObserver()
        >>> _ = observer(torch.tensor([-1.0, 50.0]))
        >>> observer.calculate_qparams()
        (tensor([0.2000]), tensor([5], dtype=torch.int32))
    """

    _version = 3
    _schemes = schemes.per_tensor_affine, schemes.per_tensor_symmetric
    eps: Tensor
    min_val: Tensor
    max_val: Tensor

    def __init__(
        self,
        dtype: DType = quint8,
        qscheme: schemes.qscheme = schemes.per_tensor_affine,
        reduce_range: bool = False,
        quant_min: int | None = None,
        quant_max: int | None = None,
        factory_kwargs: dict[str, Any] | None = None,
        eps: float = FLOAT32_EPS,
        is_dynamic: bool = False,
    ) -> None:
        super().__init__(dtype, is_dynamic)
        if qscheme not in self._schemes:
            raise NotImplementedError(f"{self._get_name()} takes {self._schemes}, not {qscheme}")
        if dtype.is_floating_point or dtype.itemsize != 1:
            raise AssertionError(f"{self._get_name()} is for 8-bit integers, not {dtype}")
        self._centre = 128 if dtype in (quint8, uint8) else 0
        if self._centre and reduce_range and qscheme is self._schemes[1]:
            raise NotImplementedError(f"{qscheme} can't reduce the range of {dtype}")
        if quant_min is None or quant_max is None:
            quant_min, quant_max = iinfo(dtype).min, iinfo(dtype).max
        elif not quant_min <= 0 <= quant_max or quant_min == quant_max:
            raise AssertionError(f"the levels {quant_min} to {quant_max} must be a range around 0")
        elif self._centre:
            self._centre = (quant_min + quant_max) // 2
        self.qscheme, self.reduce_range = qscheme, reduce_range
        self.quant_min, self.quant_max = quant_min >> reduce_range, quant_max >> reduce_range
        for name, value in ("eps", [eps]), ("min_val", math.inf), ("max_val", -math.inf):
            self.register_buffer(name, tensor(value, **(factory_kwargs or {})))

    def forward(self, x_orig: Tensor) -> Tensor:
        if x_orig.numel():
            low, high = self._extremes(x_orig.detach().to(self.min_val.dtype))
            self.min_val, self.max_val = low.minimum(self.min_val), high.maximum(self.max_val)
        return x_orig

    def _extremes(self, x: Tensor) -> tuple[Tensor, Tensor]:
        return x.min(), x.max()

    def calculate_qparams(self) -> tuple[Tensor, Tensor]:
        """The scales and the zero points, as vectors."""
        if (self.min_val > self.max_val).any():
            warnings.warn("the observer has seen no values, so its scale is 1", stacklevel=2)
            return self.eps.new_ones(1), self.eps.new_zeros(1, dtype=int64)
        low, high = self.min_val.clamp(max=0).reshape(-1), self.max_val.clamp(min=0).reshape(-1)
        steps = self.quant_max - self.quant_min
        if self.qscheme is self._schemes[1]:
            scale = (high.maximum(-low) / (steps / 2)).maximum(self.eps)
            return scale, scale.new_full(scale.shape, self._centre, dtype=int64)
        scale = ((high - low) / steps).maximum(self.eps)
        zero = self.quant_min - (low / scale).round().int()
        return scale, zero.clamp(self.quant_min, self.quant_max)

    def reset_min_max_vals(self) -> None:
        """Forgets what it has seen."""
        self.min_val = self.min_val.new_tensor(math.inf)
        self.max_val = self.max_val.new_tensor(-math.inf)

    def extra_repr(self) -> str:
        return f"min_val={self.min_val}, max_val={self.max_val}"
