"""Gathers the updates of many arrays, such as an optimizer's steps, into few launches."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from ..._core import Array
from ..._core.arrays import address
from ..._core.strides import is_dense
from .launch import floats
from .lists import Member, kinds_of, update


class StepQueue:
    """Steps that wait for ``flush``. Those with one rule, dtype, GPU and settings run together."""

    def __init__(self) -> None:
        self._batches: dict[tuple[Any, ...], list[Member]] = {}
        self._addresses: set[int] = set()

    def add(self, rule: Callable[..., None], arrays: Member, settings: Sequence[Any]) -> bool:
        """Takes an array and the others that its rule needs, if a kernel can step them."""
        param, *others = arrays
        if not (floats(param) and is_dense(param) and all(_suits(x, param) for x in others)):
            return False
        if (start := address(param)) in self._addresses:  # its two steps must come in turn
            self.flush()
        self._addresses.add(start)
        key = rule, param.device.id, kinds_of(arrays), *settings  # type: ignore[attr-defined]
        self._batches.setdefault(key, []).append(arrays)
        return True

    def flush(self) -> None:
        """Launches all that was added."""
        batches, self._batches, self._addresses = self._batches, {}, set()
        for (rule, _, _, *settings), members in batches.items():
            update(rule, members, settings)


def _suits(array: Array | None, param: Array) -> bool:
    if array is None:
        return True
    if not floats(array) or array.device.id != param.device.id:  # type: ignore[attr-defined]
        return False
    in_rows = array.flags.c_contiguous and param.flags.c_contiguous
    return not array.ndim or (
        array.shape == param.shape and (in_rows or array.strides == param.strides)
    )
