"""Observers, which choose scales and zero points."""

from ...._core.dtypes import qint8, quint8
from ...._ops.quantized.qscheme import per_channel_symmetric, per_tensor_symmetric
from ._min_max_observer import MinMaxObserver
from ._observer_base import ObserverBase
from ._per_channel_min_max_observer import PerChannelMinMaxObserver
from ._placeholder_observer import PlaceholderObserver
from ._recipe import Recipe as _Recipe

__all__ = [
    "MinMaxObserver",
    "ObserverBase",
    "PerChannelMinMaxObserver",
    "PlaceholderObserver",
    "default_dynamic_quant_observer",
    "default_observer",
    "default_per_channel_weight_observer",
    "default_weight_observer",
]

default_observer: _Recipe = MinMaxObserver.with_args(quant_min=0, quant_max=127)
default_weight_observer: _Recipe = MinMaxObserver.with_args(
    dtype=qint8, qscheme=per_tensor_symmetric
)
default_per_channel_weight_observer: _Recipe = PerChannelMinMaxObserver.with_args(
    dtype=qint8, qscheme=per_channel_symmetric
)
default_dynamic_quant_observer: _Recipe = PlaceholderObserver.with_args(
    dtype=quint8, quant_min=0, quant_max=255, is_dynamic=True
)
