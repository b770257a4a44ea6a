"""For sentence-transformers, whose cached losses replay dropout."""

from __future__ import annotations

from typing import Any

from .... import cuda
from ...._tensor import Tensor
from ....utils._pytree import tree_leaves

__all__ = ["get_device_states", "set_device_states"]


def get_device_states(*args: Any) -> tuple[list[int], list[Tensor]]:
    """The GPUs that hold these tensors, and the state of each one's generator."""
    gpus = [x.get_device() for x in tree_leaves(args) if isinstance(x, Tensor) and x.is_cuda]
    return gpus, [cuda.get_rng_state(index) for index in gpus]


def set_device_states(devices: list[int], states: list[Tensor], *, device_type: Any = None) -> None:
    for index, state in zip(devices, states, strict=True):
        cuda.set_rng_state(state, index)
