"""The methods of ``Tensor`` that reduce it."""

from .sum import mean, sum


class ReductionMethods:
    __slots__ = ()

    mean = mean
    sum = sum
