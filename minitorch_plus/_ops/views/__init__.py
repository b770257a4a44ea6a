"""Ops whose results share their input's memory.

Shared parameters:
    input: The source. A view shares its memory, so a write to either shows in both.
"""
