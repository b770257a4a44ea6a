"""Dtypes, devices, storages and specs: what a tensor is made of."""

from .arrays import Array, Number, Shape
from .spec import UNKNOWN, Spec, spec_of
from .thread_state import state

__all__ = ["UNKNOWN", "Array", "Number", "Shape", "Spec", "spec_of", "state"]
