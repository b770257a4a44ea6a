"""What this family adds to the package's top level."""

from .counts import binomial, poisson
from .discrete import bernoulli
from .factories import normal, rand, rand_like, randint, randint_like, randn, randn_like, randperm
from .gamma_slope import _standard_gamma_grad
from .generator import Generator
from .multinomial import multinomial
from .seeding import (
    default_generator,
    get_rng_state,
    initial_seed,
    manual_seed,
    seed,
    set_rng_state,
)
from .standard_gamma import _sample_dirichlet, _standard_gamma

__all__ = [
    "Generator",
    "_sample_dirichlet",
    "_standard_gamma",
    "_standard_gamma_grad",
    "bernoulli",
    "binomial",
    "default_generator",
    "get_rng_state",
    "initial_seed",
    "manual_seed",
    "multinomial",
    "normal",
    "poisson",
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
