"""The primitive behind ``arange``."""

from __future__ import annotations

from ..._core import Array, Spec, namespace_of
from ..._dispatch import Primitive
from ..._kernels.allocation import empty
from ..._kernels.reference.copying import copy_into


class Progression(Primitive):
    """Its operands are the first value and the step."""

    spec: Spec

    def infer(self, first: type, step: type) -> Spec:
        return self.spec

    def forward(self, first: float, step: float) -> Array:
        spec, xp = self.spec, namespace_of(self.spec.device)
        array = empty(spec.shape, spec.dtype._numpy, xp)
        if not spec.dtype.is_floating_point:
            first, step = int(first), int(step)
        return copy_into(array, xp.arange(spec.size, dtype="int64") * step + first)
