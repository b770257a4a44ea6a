"""Carries an exception from a worker to the loader."""

from __future__ import annotations

import pickle
import traceback


class _Verbatim(str):
    """``KeyError`` shows the repr of its message, which would put a traceback on one line."""

    def __repr__(self) -> str:
        return str(self)


def describe_error(error: Exception, worker_id: int) -> tuple[bytes, str]:
    """The nearest class of an exception that can be pickled, and a message with its traceback."""
    text = (
        f"Caught {type(error).__name__} in DataLoader worker process {worker_id}.\n"
        f"Original {''.join(traceback.format_exception(error))}"
    )
    for kind in type(error).__mro__:
        try:
            if issubclass(kind, Exception):
                return pickle.dumps(kind), text
        except (pickle.PicklingError, AttributeError):  # defined inside a function
            continue
    return pickle.dumps(RuntimeError), text


def rebuild_error(pickled_class: bytes, text: str) -> Exception:
    """An exception of the worker's class, or a ``RuntimeError`` if a message can't make one."""
    try:
        kind = pickle.loads(pickled_class)
        error: Exception = kind(_Verbatim(text) if issubclass(kind, KeyError) else text)
    except Exception:
        return RuntimeError(text)
    if text not in str(error):
        error.add_note(text)
    return error
