"""How a layer is to be quantised."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from ..._core.dtypes import float16
from . import observer

__all__ = [
    "QConfig",
    "default_dynamic_qconfig",
    "default_qconfig",
    "float16_dynamic_qconfig",
    "per_channel_dynamic_qconfig",
]


class QConfig(NamedTuple):
    """Two functions that make observers, such as ``MinMaxObserver.with_args(...)``.

    Args:
        activation: For a layer's input. A dynamic layer finds that range itself.
        weight: For its weight.
    """

    activation: Callable[[], Any] | None
    weight: Callable[[], Any] | None


default_qconfig = QConfig(observer.default_observer, observer.default_weight_observer)
default_dynamic_qconfig = QConfig(
    observer.default_dynamic_quant_observer, observer.default_weight_observer
)
per_channel_dynamic_qconfig = QConfig(
    observer.default_dynamic_quant_observer, observer.default_per_channel_weight_observer
)
float16_dynamic_qconfig = QConfig(
    observer.PlaceholderObserver.with_args(dtype=float16, is_dynamic=True),
    observer.PlaceholderObserver.with_args(dtype=float16),
)
