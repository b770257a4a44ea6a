"""The methods of ``Tensor`` that make a new one of the same kind."""

from ..._dispatch import Methods
from . import filled, from_data
from .from_data import new
from .strided import new_empty_strided


class CreationMethods(Methods):
    __slots__ = ()

    new_empty = filled.new_empty
    new_full = filled.new_full
    new_ones = filled.new_ones
    new_zeros = filled.new_zeros
    new_tensor = from_data.new_tensor
    new_empty_strided = new_empty_strided
    new = new
