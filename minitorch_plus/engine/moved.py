"""The result of an op that changes device."""

from __future__ import annotations

from typing import NamedTuple

from ..core.arrays import Array
from ..core.device import device


class Moved(NamedTuple):
    """What ``forward`` returns in place of an array that is not where the inputs are."""

    array: Array
    where: device
