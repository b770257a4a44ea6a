"""The primitive behind ``linspace`` and ``logspace``."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..._core import Array, Number, Spec, namespace_of
from ..._core.dtypes import float32
from ..._dispatch import Primitive
from ..._kernels.allocation import empty
from ..._kernels.reference.copying import copy_into
from ..arguments import fill_number


class Spaced(Primitive):
    """Its operands are the two ends, and the base of which they are exponents, or None."""

    spec: Spec
    differentiable = widens = False

    def infer(self, first: object, last: object, base: type | None) -> Spec:
        return self.spec

    def forward(self, first: Any, last: Any, base: float | None) -> Array:
        kind, count, xp = self.spec.dtype, self.spec.size, namespace_of(self.spec.device)
        array = empty((count,), kind._numpy, xp)
        first, last = (x.item() if hasattr(x, "item") else x for x in (first, last))
        if base is None or kind._differentiable:
            first, last = fill_number(first, kind), fill_number(last, kind)
        else:
            first, last = int(first.real), int(last.real)

        def rounded(number: Number) -> Number:  # where PyTorch rounds, so that the last bit agrees
            return float(np.float32(number.real)) if kind is float32 and base is None else number

        # Each half counts from its own end, so that both ends are exact.
        first, last = rounded(first), rounded(last)
        places, step = xp.arange(count), rounded(rounded(last - first) / max(count - 1, 1))
        values = xp.where(places < count / 2, first + step * places, last - step * places[::-1])
        values[:1] = first
        return copy_into(array, values if base is None else xp.power(float(base), values))
