"""What this family adds to the package's top level."""

from .discrete import bernoulli
from .factories import normal, rand, rand_like, randint, randint_like, randn, randn_like, randperm
from .generator import Generator
from .seeding import (
    default_generator,
    get_rng_state,
    initial_seed,
    manual_seed,
    seed,
    set_rng_state,
)

__all__ = [
    "Generator",
    "bernoulli",
    "default_generator",
    "get_rng_state",
    "initial_seed",
    "manual_seed",
    "normal",
    "rand",
    "rand_like",
    "randint",
    "randint_like",
    "randn",
    "randn_like",
    "randperm",
    "seed",
    "set_rng_state",
]
