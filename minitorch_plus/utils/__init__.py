"""Data loading, and other tools around training. Each loads on first use."""

from typing import TYPE_CHECKING as _TYPE_CHECKING

from .. import _exports

if _TYPE_CHECKING:
    from . import (
        checkpoint as checkpoint,
        data as data,
        deterministic as deterministic,
        dlpack as dlpack,
        flop_counter as flop_counter,
        hooks as hooks,
        model_zoo as model_zoo,
        tensorboard as tensorboard,
    )

_exports.publish(__name__)
