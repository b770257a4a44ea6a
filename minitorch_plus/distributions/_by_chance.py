"""Distributions that take probabilities or logits."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from .._core.size import Size
from .._tensor import Tensor
from ._shapes import Number
from .distribution import Distribution
from .utils import broadcast_all, lazy_property, logits_to_probs, probs_to_logits


class ByChance(Distribution):
    """Keeps whichever of ``probs`` and ``logits`` it is given, and derives the other on use."""

    _is_binary = True
    _batched: tuple[str, ...] = ("probs", "logits", "_param")

    def _keep(self, probs: Any, logits: Any, *others: Number) -> Sequence[Tensor]:
        """Stores the parameter, and returns ``others`` broadcast with it."""
        if (probs is None) == (logits is None):
            raise ValueError("Either `probs` or `logits` must be specified, but not both.")
        given, *rest = broadcast_all(*broadcast_all(logits if probs is None else probs), *others)
        if not self._is_binary:
            if given.ndim < 1:
                raise ValueError("`probs` or `logits` must be at least one-dimensional.")
            given = (
                given - given.logsumexp(-1, True) if probs is None else given / given.sum(-1, True)
            )
        self._param = given
        setattr(self, "logits" if probs is None else "probs", given)
        return rest

    @lazy_property
    def probs(self) -> Tensor:
        """The probabilities."""
        return logits_to_probs(self.logits, self._is_binary)

    @lazy_property
    def logits(self) -> Tensor:
        """The log odds of an event, or the log probabilities of categories."""
        return probs_to_logits(self.probs, self._is_binary)

    @property
    def param_shape(self) -> Size:
        """The shape of ``probs``."""
        return self._param.shape
