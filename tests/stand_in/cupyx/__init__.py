"""The one part of ``cupyx`` that is used."""

import contextlib

from cupy import _machine


@contextlib.contextmanager
def errstate(*, linalg):
    before, _machine.linalg_errors = _machine.linalg_errors, linalg
    try:
        yield
    finally:
        _machine.linalg_errors = before
