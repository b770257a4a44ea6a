"""Softmax and its relatives.

Shared parameters:
    input: Scores of any shape, which the result has too.
    dtype: The input is cast to this first, which keeps a softmax of 16-bit floats accurate.
    _stacklevel: Which caller the warning about a missing ``dim`` points at.
"""
