"""The error of a factorisation that fails."""

from __future__ import annotations


class LinAlgError(RuntimeError):
    """A matrix is singular or not positive-definite, or an iteration on it did not converge."""
