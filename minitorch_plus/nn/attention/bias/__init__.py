"""Causal masks for ``scaled_dot_product_attention``, for when there are more keys than queries."""

from .causal_bias import CausalBias, causal_lower_right, causal_upper_left
from .causal_variant import CausalVariant

__all__ = ["CausalBias", "CausalVariant", "causal_lower_right", "causal_upper_left"]
