"""Counts the arithmetic that some code does, by module and by operator."""

from ._flop_counter_mode import FlopCounterMode
from ._registration import register_flop_formula

__all__ = ["FlopCounterMode", "register_flop_formula"]
