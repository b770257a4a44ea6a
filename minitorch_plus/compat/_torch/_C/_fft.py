"""The functions of ``fft``, under the names that pickles hold."""

from .... import fft

vars().update({f"fft_{name}": getattr(fft, name) for name in vars(fft)["__all__"]})
