"""Lets programs that were written for PyTorch run unchanged."""

from ._installing import install

__all__ = ["install"]
