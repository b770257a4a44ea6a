"""The generator that is used when none is given."""

from __future__ import annotations

import os
import threading
from typing import TYPE_CHECKING

from ...core.generator_state import GeneratorState
from .generator import Generator

if TYPE_CHECKING:
    from ..._tensor import Tensor

default_generator = Generator()
default_generator.seed()


def state_of(generator: Generator | None) -> GeneratorState:
    """The state that a ``generator=`` argument stands for."""
    if generator is None:
        return default_generator._state
    if not isinstance(generator, Generator):
        raise TypeError(f"generator must be a Generator, not {type(generator).__name__}")
    return generator._state


def manual_seed(seed: int) -> Generator:
    """Restarts the default generator from a seed, and returns it.

    Example:
        >>> _ = torch.manual_seed(0)
        >>> torch.randperm(5).tolist()
        [4, 0, 1, 3, 2]
    """
    return default_generator.manual_seed(int(seed))


def seed() -> int:
    """Restarts the default generator from an unpredictable seed, and returns that."""
    return default_generator.seed()


def initial_seed() -> int:
    """The seed from which the default generator started."""
    return default_generator.initial_seed()


def get_rng_state() -> Tensor:
    """A copy of the default generator's state, as a uint8 tensor."""
    return default_generator.get_state()


def set_rng_state(new_state: Tensor) -> None:
    """Takes the default generator back to a state from ``get_rng_state``."""
    default_generator.set_state(new_state)


def _unlock_in_child() -> None:
    default_generator._state.lock = threading.Lock()  # a thread that held it was not forked


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_unlock_in_child)
