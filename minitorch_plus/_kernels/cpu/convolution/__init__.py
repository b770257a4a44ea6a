"""Tuned parts of the convolution algorithms."""
