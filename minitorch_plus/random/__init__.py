"""Seeds, saves and restores the default random generator."""

from .._ops.random.generator import Generator
from .._ops.random.seeding import (
    default_generator,
    get_rng_state,
    initial_seed,
    manual_seed,
    seed,
    set_rng_state,
)
from ._fork_rng import fork_rng

__all__ = [
    "Generator",
    "default_generator",
    "fork_rng",
    "get_rng_state",
    "initial_seed",
    "manual_seed",
    "seed",
    "set_rng_state",
]
