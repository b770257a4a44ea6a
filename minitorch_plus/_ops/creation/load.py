"""A tensor with the values of a NumPy array."""

from __future__ import annotations

from ..._core import Array, Spec
from ..._core.strides import memory_order
from ..._dispatch import Primitive
from ..._kernels.reference.copying import copy


class Load(Primitive):
    """It copies its operand, which is an array of the spec's shape."""

    spec: Spec

    def infer(self, array: type) -> Spec:
        return self.spec

    def forward(self, array: Array) -> Array:
        spec = self.spec
        return copy(array, spec.dtype._numpy, None if spec.c_contiguous else memory_order(spec))
