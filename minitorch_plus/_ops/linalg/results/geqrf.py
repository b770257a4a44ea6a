"""What ``geqrf`` returns."""

from __future__ import annotations

from typing import NamedTuple

from ...._dispatch import Tensor
from ...named_results import return_type


@return_type("geqrf")
class Reflectors(NamedTuple):
    """R with the reflections' vectors below it, and their weights."""

    a: Tensor
    tau: Tensor
