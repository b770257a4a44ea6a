"""What this family adds to the package's top level."""

from .cylindrical import i0, i0_
from .gamma import digamma, igamma, igammac, lgamma, mvlgamma, polygamma
from .gaussian import erf, erf_, erfc, erfc_, erfinv
from .information import logit, logit_

__all__ = [
    "digamma",
    "erf",
    "erf_",
    "erfc",
    "erfc_",
    "erfinv",
    "i0",
    "i0_",
    "igamma",
    "igammac",
    "lgamma",
    "logit",
    "logit_",
    "mvlgamma",
    "polygamma",
]
