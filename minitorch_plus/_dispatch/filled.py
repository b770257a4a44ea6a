"""The primitive behind ``empty``, ``zeros`` and ``full``."""

from __future__ import annotations

import numpy as np

from .._core import CPU, Array, Number, Spec, namespace_of
from .._core.storage import strided_view
from .._kernels.allocation import empty
from .._kernels.buffer_pool import SMALLEST
from .._kernels.reference.copying import fill
from .primitive import Kernel, Primitive, exact, marked


class Filled(Primitive):
    """New memory with any strides. Its operand is the number to fill it with, or None."""

    spec: Spec
    differentiable = widens = False

    def infer(self, number: type | None) -> Spec:
        return self.spec

    def kernel(self, number: type | None) -> Kernel:
        spec = self.spec
        if not (spec.device is CPU and spec.c_contiguous and 0 < spec.span < SMALLEST):
            return marked(self.forward, launches_once=spec.dtype.is_floating_point)

        def small(number: Number | None) -> Array:
            array = np.empty(spec.shape, spec.dtype._numpy)
            if number is not None:
                array.fill(number)
            return array

        return exact(small)

    def forward(self, number: Number | None) -> Array:
        spec = self.spec
        shape = spec.shape if spec.c_contiguous else (spec.span // spec.itemsize,)
        array = empty(shape, spec.dtype._numpy, namespace_of(spec.device))
        if number is not None:
            fill(array, number)
        if spec.c_contiguous:
            return array
        return strided_view(array, array.dtype, spec.shape, spec.strides, 0)
