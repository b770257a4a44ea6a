"""Reductions over dimensions.

Shared parameters:
    input: The tensor to reduce. The result lacks the dimensions that are reduced, unless they are
        kept.
    dtype: The input is cast to this first, so it is also the dtype of the result.
"""
