"""Turns a trained model's ``Linear`` layers into ones of 8-bit integers."""

from . import observer, qconfig
from ._quantize_dynamic import quantize_dynamic
from .observer import *
from .qconfig import *

__all__ = ["quantize_dynamic"]
__all__ += observer.__all__
__all__ += qconfig.__all__
