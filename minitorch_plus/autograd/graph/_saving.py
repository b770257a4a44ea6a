"""Contexts that change the rules for saved tensors."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from ..._core import state
from ..._transforms.transform import settings
from .saved_tensors_hooks import saved_tensors_hooks


@contextmanager
def allow_mutation_on_saved_tensors() -> Iterator[None]:
    """A context in which ops save copies, so that their operands and results may be overwritten."""
    with saved_tensors_hooks(lambda tensor: tensor.clone(), lambda copy: copy):
        yield


@contextmanager
def disable_saved_tensors_hooks(error_message: str) -> Iterator[None]:
    """A context in which any ``saved_tensors_hooks`` raises ``RuntimeError(error_message)``."""
    if state.saved_tensor_hooks is not None:
        raise RuntimeError(error_message)
    with settings(hooks_refusal=error_message):
        yield
