"""Data loading, and other tools around training. Each loads on first use."""

from typing import TYPE_CHECKING as _TYPE_CHECKING

from .. import _exports

if _TYPE_CHECKING:
    from . import data as data
else:
    __getattr__ = _exports.submodules_on_demand(__name__)
