"""Computes each parametrized tensor once."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from contextvars import ContextVar
from typing import Any

_cache: ContextVar[dict[Any, Any] | None] = ContextVar("parametrize_cache", default=None)


@contextlib.contextmanager
def cached() -> Iterator[None]:
    """Inside it, a parametrized tensor is computed only the first time that it is read."""
    outer = _cache.get()
    token = _cache.set({} if outer is None else outer)
    try:
        yield
    finally:
        _cache.reset(token)


def value_of(parametrizations: Any) -> Any:
    """What a ``ParametrizationList`` computes, or has computed inside ``cached``."""
    known = _cache.get()
    if known is None:
        return parametrizations()
    if parametrizations not in known:
        known[parametrizations] = parametrizations()
    return known[parametrizations]
