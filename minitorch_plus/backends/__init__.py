"""Control over how the work is done."""

from . import cudnn
from .conv_plan import ConvPlan

__all__ = ["ConvPlan", "cudnn"]
