"""The older name of ``ao.quantization``."""

from ..ao.quantization import *
from ..ao.quantization import __all__ as __all__
