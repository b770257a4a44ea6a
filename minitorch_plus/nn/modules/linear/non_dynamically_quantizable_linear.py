"""The class of attention's output projection."""

from .linear import Linear


class NonDynamicallyQuantizableLinear(Linear):
    """A ``Linear``, under the name that PyTorch prints and pickles in ``MultiheadAttention``."""
