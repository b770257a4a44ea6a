"""The version of PyTorch that we follow, as a string that compares like a version."""

from __future__ import annotations

import re
from typing import Any

from . import _exports

__all__ = ["TorchVersion"]


class TorchVersion(str):
    """A string that is ordered by its release numbers, against strings and tuples.

    Example:
        >>> torch.torch_version.TorchVersion("2.13.0") >= "2.8"
        True
    """

    __slots__ = ()
    __hash__ = str.__hash__

    def __eq__(self, other: object) -> bool:
        return _rank(self) == _rank(other) if _rank(other) else str.__eq__(self, other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __lt__(self, other: Any) -> bool:
        return self._order(other) < 0

    def __le__(self, other: Any) -> bool:
        return self._order(other) <= 0

    def __gt__(self, other: Any) -> bool:
        return self._order(other) > 0

    def __ge__(self, other: Any) -> bool:
        return self._order(other) >= 0

    def _order(self, other: Any) -> int:
        a, b = _rank(self), _rank(other)
        if a and b:
            return (a > b) - (a < b)
        return (str(self) > other) - (str(self) < other)  # type: ignore[no-any-return]


def _rank(version: object) -> tuple[list[int], bool] | None:
    """The release numbers and whether the release is final; None if this is no version."""
    text = ".".join(map(str, version)) if isinstance(version, tuple | list) else str(version)
    parts = re.fullmatch(r"v?(\d+(?:\.\d+)*)(\.?(?:a|b|rc|dev)[\w.]*)?(?:\+.*)?", text)
    if parts is None:
        return None
    numbers = [int(number) for number in parts[1].split(".")]
    while numbers and not numbers[-1]:
        numbers.pop()
    return numbers, parts[2] is None


__version__ = TorchVersion("2.13.0")

_exports.publish(__name__)
