"""The generator that is used when none is given."""

from __future__ import annotations

import os
import threading
from typing import Any

from ..._core import CPU
from ..._core.device import device, gpus_in_use
from ..._dispatch import Tensor, public
from .generator import Generator

default_generator = Generator()
_gpu_seed = default_generator.seed()  # for the GPUs that have not drawn yet
_defaults = {CPU: default_generator}


def default_generator_of(where: device) -> Generator:
    """The generator that a device uses when it is given none."""
    if where not in _defaults:
        _defaults.setdefault(where, Generator(where).manual_seed(_gpu_seed))
    return _defaults[where]


def seed_gpus(seed: int) -> None:
    """Restarts the default generator of every GPU, without looking for any."""
    global _gpu_seed
    _gpu_seed = seed
    for where, generator in _defaults.items():
        if where is not CPU:
            generator.manual_seed(seed)


def state_of(generator: Generator | None, where: device = CPU) -> Any:
    """The state that a ``generator=`` argument stands for, in a draw on a device."""
    if generator is None:
        return (default_generator if where is CPU else default_generator_of(where))._state
    if not isinstance(generator, Generator):
        raise TypeError(f"generator must be a Generator, not {type(generator).__name__}")
    if generator._device.type != where.type:
        raise RuntimeError(
            f"Expected a '{where.type}' device type for generator but found "
            f"'{generator._device.type}'"
        )
    return generator._state


@public
def manual_seed(seed: int) -> Generator:
    """Restarts every device's default generator from a seed, and returns the CPU's.

    On the CPU, draws follow PyTorch's for the same seed: see :doc:`/randomness`. Python's and
    NumPy's generators are not touched.

    Args:
        seed: An integer that fits in 64 bits.

    Example:
        >>> _ = torch.manual_seed(0)
        >>> torch.randperm(5).tolist()
        [4, 0, 1, 3, 2]
    """
    seed_gpus(default_generator.manual_seed(int(seed)).initial_seed())
    return default_generator


@public
def seed() -> int:
    """Restarts the default generators from an unpredictable seed, and returns that."""
    return manual_seed(default_generator.seed()).initial_seed()


@public
def initial_seed() -> int:
    """The seed from which the default generator started."""
    return default_generator.initial_seed()


@public
def get_rng_state() -> Tensor:
    """A copy of the default generator's state, as a uint8 tensor."""
    return default_generator.get_state()


@public
def set_rng_state(new_state: Tensor) -> None:
    """Takes the default generator back to a state from ``get_rng_state``."""
    default_generator.set_state(new_state)


def default_states() -> dict[device, Tensor]:
    """The state of the default generator of the CPU, and of each GPU that is in use."""
    return {at: default_generator_of(at).get_state() for at in (CPU, *gpus_in_use.values())}


def set_default_states(states: dict[device, Tensor]) -> None:
    """Goes back to what ``default_states`` gave."""
    for where, saved in states.items():
        default_generator_of(where).set_state(saved)


def _unlock_in_child() -> None:
    default_generator._state.lock = threading.Lock()  # a thread that held it was not forked


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_unlock_in_child)
