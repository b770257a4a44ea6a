"""The primitive behind ``linspace`` and ``logspace``."""

from __future__ import annotations

import numpy as np

from ..._core import Array, Number, Spec
from ..._core.arrays import namespace_of
from ..._core.dtypes import float32
from ..._dispatch import Primitive
from ..._kernels.allocation import empty
from ..._kernels.reference.copying import copy_into


class Spaced(Primitive):
    """Its operands are the two ends, and the base of which they are exponents, or None."""

    spec: Spec

    def infer(self, first: type, last: type, base: type | None) -> Spec:
        return self.spec

    def forward(self, first: Number, last: Number, base: float | None) -> Array:
        kind, count, xp = self.spec.dtype, self.spec.size, namespace_of(self.spec.device)
        array = empty((count,), kind._numpy, xp)

        def rounded(number: Number) -> Number:  # where PyTorch rounds, so that the last bit agrees
            return float(np.float32(number.real)) if kind is float32 and base is None else number

        # Each half counts from its own end, so that both ends are exact.
        first, last = rounded(first), rounded(last)
        places, step = xp.arange(count), rounded(rounded(last - first) / max(count - 1, 1))
        values = xp.where(places < count / 2, first + step * places, last - step * places[::-1])
        values[:1] = first
        return copy_into(array, values if base is None else xp.power(float(base), values))
