"""Windows of ``M`` samples.

Each is symmetric, as filter design needs. With ``sym=False`` it is periodic, as spectral analysis
needs: the symmetric window of ``M + 1`` samples without its last.
"""

from ..._ops.fft.windows import (
    bartlett,
    blackman,
    cosine,
    exponential,
    gaussian,
    general_cosine,
    general_hamming,
    hamming,
    hann,
    kaiser,
    nuttall,
)

__all__ = [
    "bartlett",
    "blackman",
    "cosine",
    "exponential",
    "gaussian",
    "general_cosine",
    "general_hamming",
    "hamming",
    "hann",
    "kaiser",
    "nuttall",
]
