"""Assertions and inputs for tests of code that uses tensors."""

from ._closeness import assert_close
from ._creation import make_tensor

__all__ = ["assert_close", "make_tensor"]
