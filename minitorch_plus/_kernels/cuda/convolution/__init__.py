"""Twins for parts of the convolution algorithms."""
