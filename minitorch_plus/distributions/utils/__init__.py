"""Tools for writing distributions."""

from ._lazy_property import lazy_property
from ._parameters import broadcast_all, clamp_probs, logits_to_probs, probs_to_logits

__all__ = ["broadcast_all", "clamp_probs", "lazy_property", "logits_to_probs", "probs_to_logits"]
