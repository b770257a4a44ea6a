"""Data loading, and other tools around training. Each loads on first use."""

from typing import TYPE_CHECKING as _TYPE_CHECKING

from .. import _exports

if _TYPE_CHECKING:
    from . import checkpoint as checkpoint
    from . import data as data
    from . import dlpack as dlpack
    from . import hooks as hooks
    from . import model_zoo as model_zoo
    from . import tensorboard as tensorboard

_exports.publish(__name__)
