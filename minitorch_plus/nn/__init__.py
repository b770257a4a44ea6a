"""Layers, losses and their functions."""

from typing import TYPE_CHECKING as _TYPE_CHECKING

from .. import _exports
from . import functional as functional
from . import init as init
from . import modules as modules
from . import parallel as parallel
from . import parameter as parameter
from . import utils as utils
from .modules import *
from .parallel import DataParallel as DataParallel
from .parameter import Buffer as Buffer
from .parameter import Parameter as Parameter
from .parameter import UninitializedBuffer as UninitializedBuffer
from .parameter import UninitializedParameter as UninitializedParameter

if _TYPE_CHECKING:
    from . import attention as attention

_exports.publish(__name__)
