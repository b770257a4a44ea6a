"""Layers, losses and their functions."""

from .. import _exports
from . import functional as functional
from .modules import *

__all__ = [*_exports.public_names(globals()), "functional"]
