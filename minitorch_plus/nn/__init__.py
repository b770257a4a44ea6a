"""Layers, losses and their functions."""

from .. import _exports
from . import functional as functional
from . import init as init
from . import utils as utils
from .modules import *
from .parallel import DataParallel as DataParallel
from .parameter import Buffer as Buffer
from .parameter import Parameter as Parameter
from .parameter import UninitializedBuffer as UninitializedBuffer
from .parameter import UninitializedParameter as UninitializedParameter

__all__ = [*_exports.public_names(globals()), "functional", "init", "utils"]

__getattr__ = _exports.submodules_on_demand(__name__)
