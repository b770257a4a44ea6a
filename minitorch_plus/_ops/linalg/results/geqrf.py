"""What ``geqrf`` returns."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from ...named_results import return_type

if TYPE_CHECKING:
    from ...._tensor import Tensor


@return_type("geqrf")
class Reflectors(NamedTuple):
    """R with the reflections' vectors below it, and their weights."""

    a: Tensor
    tau: Tensor
