"""Sorts tensors into the groups that one op over a list can take."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from ..._core.dtypes import bfloat16, float16, float32, float64
from ..._dispatch import Tensor

_FLOATS = float32, float64, float16, bfloat16


def grouped(
    tensors: Sequence[Tensor], suits: Callable[[Tensor], bool]
) -> tuple[list[list[Tensor]], list[Tensor]]:
    """The plain floats that suit, by device and dtype; and all the rest."""
    groups: dict[Any, list[Tensor]] = {}
    rest = []
    for x in tensors:
        spec = x._spec
        if suits(x) and spec.dtype in _FLOATS and spec.size and not spec.form:
            groups.setdefault((spec.device, spec.dtype), []).append(x)
        else:
            rest.append(x)
    return list(groups.values()), rest
