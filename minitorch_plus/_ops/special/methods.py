"""The special-function methods of ``Tensor``."""

from ..._dispatch import Methods
from . import cylindrical, gamma, gaussian, information


class SpecialMethods(Methods):
    __slots__ = ()

    i0 = cylindrical.i0
    i0_ = cylindrical.i0_

    polygamma = gamma.polygamma_method
    polygamma_ = gamma.polygamma_
    mvlgamma = gamma.mvlgamma
    mvlgamma_ = gamma.mvlgamma_
    lgamma = gamma.lgamma
    lgamma_ = gamma.lgamma_
    digamma = gamma.digamma
    digamma_ = gamma.digamma_
    igamma = gamma.igamma
    igamma_ = gamma.igamma_
    igammac = gamma.igammac
    igammac_ = gamma.igammac_

    erf = gaussian.erf
    erf_ = gaussian.erf_
    erfc = gaussian.erfc
    erfc_ = gaussian.erfc_
    erfinv = gaussian.erfinv
    erfinv_ = gaussian.erfinv_

    logit = information.logit
    logit_ = information.logit_
