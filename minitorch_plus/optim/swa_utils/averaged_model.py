"""A model whose weights are a running average of another's."""

from __future__ import annotations

import copy
from typing import Any

from ..._core.device import DeviceLike
from ..._ops.exports import tensor
from ..._tensor import Tensor
from ...autograd.grad_mode import no_grad
from ...nn.modules.module import Module
from .averages import Average, AverageInPlace, get_swa_multi_avg_fn


class AveragedModel(Module):
    """Holds a copy of a model, as ``module``, and averages later weights into it.

    Args:
        model: What to copy.
        device: Where to keep the copy.
        avg_fn: ``f(average, new, count)`` gives a tensor's new average. The default is the mean.
        multi_avg_fn: Or this updates a list of averages in place; see ``get_ema_multi_avg_fn``.
        use_buffers: Whether buffers are averaged too. Otherwise they are copied.

    Example:
        >>> layer = nn.Linear(1, 1)
        >>> averaged = torch.optim.swa_utils.AveragedModel(layer)
        >>> for value in (1.0, 2.0):
        ...     _ = nn.init.constant_(layer.weight, value)
        ...     averaged.update_parameters(layer)
        >>> averaged.module.weight.item()
        1.5
    """

    n_averaged: Tensor

    def __init__(
        self,
        model: Module,
        device: DeviceLike | None = None,
        avg_fn: Average | None = None,
        multi_avg_fn: AverageInPlace | None = None,
        use_buffers: bool = False,
    ) -> None:
        super().__init__()
        if avg_fn is not None and multi_avg_fn is not None:
            raise AssertionError("Only one of avg_fn and multi_avg_fn should be provided")
        self.module = copy.deepcopy(model)
        if device is not None:
            self.module.to(device)
        self.register_buffer("n_averaged", tensor(0, device=device))
        self.avg_fn = avg_fn
        self.multi_avg_fn = multi_avg_fn
        self.use_buffers = use_buffers

    def forward(self, *args: Any, **kwargs: Any) -> Any:
        return self.module(*args, **kwargs)

    @no_grad()
    def update_parameters(self, model: Module) -> None:
        """Adds the model's present weights to the average."""
        ours: list[Tensor] = [*self.module.parameters(), *self.module.buffers()]
        theirs: list[Tensor] = [*model.parameters(), *model.buffers()]
        if len(ours) != len(theirs):
            raise ValueError(f"the average has {len(ours)} tensors, but the model {len(theirs)}")
        theirs = [new.to(old.device) for old, new in zip(ours, theirs, strict=True)]
        averaged = len(ours) if self.use_buffers else len(list(self.module.parameters()))
        if not self.n_averaged:
            averaged = 0
        elif self.avg_fn is not None:
            for old, new in zip(ours[:averaged], theirs, strict=False):
                old.copy_(self.avg_fn(old, new, self.n_averaged))
        else:
            average = self.multi_avg_fn or get_swa_multi_avg_fn()
            average(ours[:averaged], theirs[:averaged], self.n_averaged)
        for old, new in zip(ours[averaged:], theirs[averaged:], strict=True):
            old.copy_(new)
        self.n_averaged.add_(1)
