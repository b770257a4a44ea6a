"""Borrows a model in one mode."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from ..modules.module import Module


@contextmanager
def training_mode(model: Module, training: bool) -> Iterator[None]:
    """Puts a model in training or evaluation mode, and afterwards each layer back in its own."""
    before = [(layer, layer.training) for layer in model.modules()]
    try:
        model.train(training)
        yield
    finally:
        if before[0][1] != training:
            model.train(before[0][1])  # a class may do more there than set the flag
        for layer, flag in before:
            if layer.training != flag:
                layer.training = flag
