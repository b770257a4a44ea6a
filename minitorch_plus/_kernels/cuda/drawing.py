"""Finds the GPU's form of a sampling kernel."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ..._core import Array
from ..._core.counter_state import CounterState
from ..._core.generator_state import GeneratorState
from ..through_host import through_host
from . import sampling


def fill_on_gpu(
    fill: Callable[..., None], state: CounterState, out: Array, *parameters: Any
) -> None:
    """Overwrites a vector by the twin of the reference kernel ``fill``, or else on the host."""
    if (twin := getattr(sampling, fill.__name__, None)) is not None:
        twin(state, out, *parameters)
        return

    def filled(vector: Array, *on_host: Any) -> Array:
        seed = hash(state.reserve(1))  # a tuple of ints hashes alike in every process
        fill(GeneratorState(seed).array, vector, *on_host)
        return vector

    name = f"{fill.__name__.removeprefix('fill_')} sampling"
    out[...] = through_host(name, filled, out, out, *parameters)
