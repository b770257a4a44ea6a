"""Batch norm's statistics for averaged weights, which were never run in training."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from ..._core.device import DeviceLike
from ...autograd.grad_mode import no_grad
from ...nn.modules.batchnorm import _BatchNorm
from ...nn.modules.module import Module


@no_grad()
def update_bn(loader: Iterable[Any], model: Module, device: DeviceLike | None = None) -> None:
    """Measures the running statistics of each batch norm afresh, in one pass over the data.

    Args:
        loader: Yields inputs, or lists or tuples that start with one.
        model: Its mode and its layers' momenta are the same afterwards.
        device: Where to move each input first.
    """
    momenta = {layer: layer.momentum for layer in model.modules() if isinstance(layer, _BatchNorm)}
    if not momenta:
        return
    was_training = model.training
    try:
        for layer in momenta:
            layer.reset_running_stats()
            layer.momentum = None  # every batch counts the same
        model.train()
        for batch in loader:
            input = batch[0] if isinstance(batch, list | tuple) else batch
            model(input if device is None else input.to(device))
    finally:
        for layer, momentum in momenta.items():
            layer.momentum = momentum
        model.train(was_training)
