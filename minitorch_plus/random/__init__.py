"""Seeds, saves and restores the default random generator."""

from .._ops.random.generator import Generator as Generator
from .._ops.random.seeding import default_generator as default_generator
from .._ops.random.seeding import get_rng_state, initial_seed, manual_seed, seed, set_rng_state
from ._fork_rng import fork_rng

__all__ = ["fork_rng", "get_rng_state", "initial_seed", "manual_seed", "seed", "set_rng_state"]
