"""The parts of complex numbers, and Fourier transforms."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..._core import Spec
from ..._dispatch import Tensor, bind
from ..._ops.creation.ranges import arange
from ..._ops.fft.fourier import Fourier
from ..._ops.fft.hermitian_fourier import HermitianFourier
from ..._ops.fft.real_fourier import RealFourier, resized
from ..._ops.pointwise.complex_numbers import Angle, Conj
from ..._ops.views.conjugate import Conjugate
from ..._ops.views.part import Part
from ..._ops.views.view_as_complex import ViewAsComplex
from ..._ops.views.view_as_real import ViewAsReal
from .._graph.complex_numbers import parts
from .._graph.value import Value
from .tables import decomposes, translates
from .views import select


@translates(ViewAsComplex)
def _as_complex(op: object, y: Spec, x: Value) -> Value:
    if not x.kind.is_floating_point:
        raise NotImplementedError("it writes to a complex view of a real tensor")
    return x.graph.pair(select(x, -1, 0), select(x, -1, 1))


@translates(ViewAsReal)
def _as_real(op: object, y: Spec, z: Value) -> Value:
    return z.graph.op("Concat", *[part.unsqueeze(-1) for part in parts(z)], axis=-1)


@translates(Part)
def _part(op: Part, y: Spec, z: Value) -> Any:
    return parts(z)[op.index]


@translates(Conj, Conjugate)
def _conjugate(op: object, y: Spec, z: Value) -> Value:
    real, imaginary = parts(z)
    return z.graph.pair(real, -imaginary)


@translates(Angle)
def _angle(op: Angle, y: Spec, z: Any) -> Any:
    return np.arctan2(*reversed(parts(z))) if z.kind.is_complex else op.compute(z)


@translates(Fourier)
def _fourier(op: Fourier, y: Spec, z: Value) -> Value:
    """``DFT`` takes a batch, and divides an inverse by its length."""
    x: Any = _as_real(op, y, z).unsqueeze(0)
    for axis in op.axes:
        x = x.op("DFT", axis=axis + 1, inverse=int(op.inverse))
        x = x if op.power == op.inverse else x * y.shape[axis] ** float(op.inverse - op.power)
    return _as_complex(op, y, x.op("Squeeze", axes=[0]))


@decomposes(RealFourier)
def _real_fourier(op: RealFourier, x: Tensor) -> Any:
    if op.lengths:
        return NotImplemented
    whole = bind(Fourier(op.axes, False, op.power), x.to(x.dtype.to_complex()))
    return whole.narrow(op.axes[-1], 0, x.shape[op.axes[-1]] // 2 + 1)


@decomposes(HermitianFourier)
def _hermitian_fourier(op: HermitianFourier, z: Tensor) -> Tensor:
    """A frequency that has a mirror image counts twice, and the imaginary part is then dropped."""
    last, length = op.axes[-1], op.lengths[-1]
    twice = 2 * arange(length, device=z.device).view(length, *[1] * (z.ndim - 1 - last))
    weights = (twice <= length).long() + ((twice > 0) & (twice < length))
    return bind(Fourier(op.axes, True, op.power), resized(z, last, length) * weights).real
