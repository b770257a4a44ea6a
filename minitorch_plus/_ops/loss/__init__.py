"""Losses.

Shared parameters:
    reduction: ``"mean"`` or ``"sum"`` gives one number, and ``"none"`` all the losses.
    size_average: Deprecated. False means ``reduction="sum"``.
    reduce: Deprecated. False means ``reduction="none"``.
"""
