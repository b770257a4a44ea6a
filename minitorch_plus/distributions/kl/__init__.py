"""The Kullback-Leibler divergence."""

from . import _across_families as _across_families, _within_families as _within_families
from ._registry import kl_divergence, register_kl

__all__ = ["kl_divergence", "register_kl"]
