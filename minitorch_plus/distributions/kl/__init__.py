"""The Kullback-Leibler divergence."""

from . import _formulas as _formulas
from ._registry import kl_divergence, register_kl

__all__ = ["kl_divergence", "register_kl"]
