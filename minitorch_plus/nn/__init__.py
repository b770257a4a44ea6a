"""Layers, losses and their functions."""

from typing import TYPE_CHECKING as _TYPE_CHECKING

from .. import _exports
from . import (
    functional as functional,
    init as init,
    modules as modules,
    parallel as parallel,
    parameter as parameter,
    utils as utils,
)
from .modules import *
from .parallel import DataParallel as DataParallel
from .parameter import (
    Buffer as Buffer,
    Parameter as Parameter,
    UninitializedBuffer as UninitializedBuffer,
    UninitializedParameter as UninitializedParameter,
)

if _TYPE_CHECKING:
    from . import attention as attention, grad as grad, quantized as quantized

_exports.publish(__name__)
