"""Assertions for tests of code that uses tensors."""

from ._closeness import assert_close

__all__ = ["assert_close"]
