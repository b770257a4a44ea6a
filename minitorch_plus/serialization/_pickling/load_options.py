"""The caller's choices, as the readers get them."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeAlias

from ..._core.device import DeviceLike

MapLocation: TypeAlias = DeviceLike | Mapping[str, DeviceLike] | Callable[[Any, str], Any] | None


class LoadOptions(NamedTuple):
    """The arguments of ``load`` that bear on how objects are built."""

    map_location: MapLocation
    weights_only: bool
    pickle_module: Any
    pickle_arguments: dict[str, Any]
