"""A model that a backend trains."""

from __future__ import annotations

from typing import Any

from .._tensor import Tensor
from ..nn.utils import clip_grad_norm_
from ..nn.utils._training_mode import training_mode
from ..optim import LBFGS
from ._cancellation import stop_if_cancelled
from ._model import Model, as_tensors
from ._request import Request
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

        A plain tuple as ``input`` holds several arguments. If the task is cancelled, either all
        the parameters are updated or none is.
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
            if self.config.max_grad_norm is not None:
                clip_grad_norm_(self.module.parameters(), self.config.max_grad_norm)
            return loss

        with training_mode(self.module, True):
            if isinstance(self.optimizer, LBFGS):
                loss = self.optimizer.step(closure)
            else:
                loss = closure()
                stop_if_cancelled()
                self.optimizer.step()
            self.steps += 1
        return float(loss.item())
