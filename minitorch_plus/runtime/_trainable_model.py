"""A model that a backend trains."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from .._tensor import Tensor
from ..nn import Module
from ..nn.utils import clip_grads_with_norm_, get_total_norm
from ..nn.utils._training_mode import training_mode
from ..optim import LBFGS
from ._cancellation import stop_if_cancelled, uncancellable
from ._claims import claimed
from ._model import Model, as_tensors
from ._request import Request
from ._snapshot import Snapshot
from ._training_config import TrainingConfig


class TrainableModel(Model):
    """What ``Backend.create_trainable_model`` returns. It shares the module that it was made from.

    Attributes:
        config: The loss and the optimizer's settings.
        optimizer: The optimizer, for a scheduler or a checkpoint.
        steps: How many steps have been applied, including any whose task was cancelled too late.
    """

    def __init__(self, model: Model, config: TrainingConfig) -> None:
        super().__init__(model._backend, model.module, model.batch_dim, model.max_batch_size)
        self.config = config
        self.optimizer = config._build(list(model.module.parameters()))
        self.steps = 0

    async def train_step(self, input: Any, target: Any) -> float:
        """Takes one step in training mode, and returns the loss from before it.

        A plain tuple as ``input`` holds several arguments. Layers that were frozen with ``eval()``
        stay so. A step that fails or is cancelled changes neither parameters nor buffers.

        Raises:
            RuntimeError: If the loss, the gradients or a buffer would not be finite.
        """
        inputs = input if type(input) is tuple else (input,)
        request = Request(self._step, *as_tensors((target, *inputs)))
        loss: float = await self._backend._submit(request, self._lane)
        return loss

    def _step(self, target: Any, *inputs: Any) -> float:
        def closure() -> Tensor:
            self.optimizer.zero_grad()
            loss = self.config.loss(self.module(*inputs), target)
            loss.backward()
            params = list(self.module.parameters())
            norm = get_total_norm([p.grad for p in params if p.grad is not None])
            if not (math.isfinite(loss.item()) and math.isfinite(norm.item())):
                raise RuntimeError(
                    f"train_step: the loss is {loss.item()} and the gradients' norm {norm.item()}, "
                    "so the model was left as it was; is the batch finite?"
                )
            before.check_finite()
            if self.config.max_grad_norm is not None:
                clip_grads_with_norm_(params, self.config.max_grad_norm, norm)
            return loss

        searches = isinstance(self.optimizer, LBFGS)  # it moves the parameters as it evaluates
        with claimed(self.module), _in_training(self.module):
            before = Snapshot(self.module, self.optimizer if searches else None)
            try:
                if searches:
                    loss: Any = self.optimizer.step(closure)
                else:
                    loss = closure()
                    stop_if_cancelled()
                    self.optimizer.step()
            except BaseException:
                with uncancellable():
                    before.restore()
                    self.optimizer.zero_grad()
                raise
            self.steps += 1
        return float(loss.item())


@contextmanager
def _in_training(model: Module) -> Iterator[None]:
    """A model that is training keeps each layer's mode. One that isn't keeps its frozen norms'."""
    if model.training:
        yield
        return
    frozen = [layer for layer in model.modules() if not layer.training and _is_frozen_norm(layer)]
    with training_mode(model, True):
        for layer in frozen:
            layer.training = False
        yield


def _is_frozen_norm(layer: Module) -> bool:
    learning = [p.requires_grad for p in layer.parameters(recurse=False)]
    return "running_mean" in layer._buffers and bool(learning) and not any(learning)
