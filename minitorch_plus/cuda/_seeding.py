"""The generator that each GPU uses when it is given none. Seeding is safe without a GPU."""

from __future__ import annotations

from collections.abc import Iterable

from .._core.device import DeviceLike
from .._core.gpu import device_count
from .._dispatch import Tensor
from .._ops.random.generator import Generator
from .._ops.random.seeding import default_generator_of, seed_gpus
from ._devices import gpu_of, is_available


def manual_seed(seed: int) -> None:
    """Restarts the current GPU's generator from a seed, if there is a GPU."""
    if is_available():
        default_generator_of(gpu_of(None)).manual_seed(int(seed))


def manual_seed_all(seed: int) -> None:
    """Restarts the generator of every GPU from a seed."""
    seed_gpus(Generator().manual_seed(int(seed)).initial_seed())


def seed() -> None:
    """``manual_seed`` with a seed that the operating system picks."""
    manual_seed(Generator().seed())


def seed_all() -> None:
    """``manual_seed_all`` with a seed that the operating system picks."""
    seed_gpus(Generator().seed())


def initial_seed() -> int:
    """The seed from which the current GPU's generator started."""
    return default_generator_of(gpu_of(None)).initial_seed()


def get_rng_state(device: DeviceLike = "cuda") -> Tensor:
    """A copy of the state of a GPU's generator, as a uint8 tensor on the CPU."""
    return default_generator_of(gpu_of(device)).get_state()


def set_rng_state(new_state: Tensor, device: DeviceLike = "cuda") -> None:
    """Takes a GPU's generator back to a state from ``get_rng_state``."""
    default_generator_of(gpu_of(device)).set_state(new_state)


def get_rng_state_all() -> list[Tensor]:
    """``get_rng_state`` of each GPU."""
    return [get_rng_state(index) for index in range(device_count())]


def set_rng_state_all(new_states: Iterable[Tensor]) -> None:
    """``set_rng_state`` of each GPU."""
    for index, state in enumerate(new_states):
        set_rng_state(state, index)
