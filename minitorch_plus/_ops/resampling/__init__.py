"""Interpolation, sampling and shuffles."""
