"""Activation functions.

Shared parameters:
    input: A tensor of any shape, which the result has too.
"""
