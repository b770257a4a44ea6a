"""Pooling.

Shared parameters:
    input: ``(N, C, *)`` or ``(C, *)``, with as many spatial dimensions as the name says.
"""
