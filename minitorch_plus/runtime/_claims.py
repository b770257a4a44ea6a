"""Makes requests take turns on whatever their models share, even in different backends."""

from __future__ import annotations

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from ..nn import Module
from ._cancellation import stop_if_cancelled

PATIENCE = 0.02  # seconds between looks at whether a waiting request was cancelled

_claims: dict[object, tuple[int, set[int]]] = {}  # a thread, and the ids of what it is using
_released = threading.Condition()


@contextmanager
def claimed(model: Module) -> Iterator[None]:
    """Waits until no other thread uses any of the model's layers, parameters or buffers."""
    parts: set[int] = set()
    for layer in model.modules():
        tensors = *layer._parameters.values(), *layer._buffers.values()
        parts.update([id(part) for part in (vars(layer), *tensors) if part is not None])
    key, own = object(), threading.get_ident()
    with _released:
        while any(thread != own and parts & used for thread, used in _claims.values()):
            _released.wait(PATIENCE)
            stop_if_cancelled()
        _claims[key] = own, parts
    try:
        yield
    finally:
        with _released:
            del _claims[key]
            _released.notify_all()
