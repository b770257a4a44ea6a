"""Describes arrays of one shape in as few dimensions as their layouts allow."""

from __future__ import annotations

from collections.abc import Sequence

from .._core import Shape


def element_steps(shape: Shape, strides: Shape, itemsize: int, ndim: int) -> Shape:
    """An array's strides in elements, within ``ndim`` dimensions to which it broadcasts."""
    own = [stride // itemsize * (size > 1) for size, stride in zip(shape, strides, strict=True)]
    return (0,) * (ndim - len(shape)) + tuple(own)


def merged(shape: Shape, steps: Sequence[Shape]) -> list[list[int]]:
    """For each dimension, the first array's slowest first: its size, then each array's step.

    Dimensions that run into each other in every array become one.
    """
    dims: list[list[int]] = []
    for dim in sorted(range(len(shape)), key=lambda dim: -steps[0][dim]):
        size, here = shape[dim], [own[dim] for own in steps]
        if size > 1 and dims and dims[-1][1:] == [step * size for step in here]:
            dims[-1] = [dims[-1][0] * size, *here]
        elif size > 1:
            dims.append([size, *here])
    return dims or [[1] * (len(steps) + 1)]
