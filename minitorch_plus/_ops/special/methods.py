"""The special-function methods of ``Tensor``."""

from . import gaussian


class SpecialMethods:
    __slots__ = ()

    erf = gaussian.erf
    erf_ = gaussian.erf_
