"""Ops whose results share their input's memory.

Shared parameters:
    input: The tensor to view. A write to a view changes it too.
"""
