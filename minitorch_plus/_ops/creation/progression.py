"""The primitive behind ``arange``."""

from __future__ import annotations

from ..._core import Array, Spec, namespace_of
from ..._dispatch import Primitive
from ..._kernels.allocation import empty
from ..._kernels.reference.copying import cast, copy_into


class Progression(Primitive):
    """Its operands are the first value and the step."""

    spec: Spec

    def infer(self, first: type, step: type) -> Spec:
        return self.spec

    def forward(self, first: float, step: float) -> Array:
        spec, xp = self.spec, namespace_of(self.spec.device)
        kind = spec.dtype._numpy
        if not spec.dtype.is_floating_point:
            first, step = int(first), int(step)
        places = xp.arange(spec.size, dtype="int64")
        if (first, step) == (0, 1):
            return cast(places, kind)
        return copy_into(empty(spec.shape, kind, xp), places * step + first)
