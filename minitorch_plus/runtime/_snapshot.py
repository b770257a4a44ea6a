"""What a training step can change before it is known to be good."""

from __future__ import annotations

import copy

from .. import no_grad
from .._dispatch import is_sparse
from ..nn import Module
from ..nn.parameter import is_lazy
from ..optim import Optimizer


class Snapshot:
    """A copy of a model's buffers; and, given an optimizer, of its parameters and state."""

    def __init__(self, model: Module, optimizer: Optimizer | None) -> None:
        self.optimizer = optimizer
        self.state = optimizer and copy.deepcopy(optimizer.state_dict())
        self.copies = [
            (table, name, tensor, tensor.detach().clone())
            for layer in model.modules()
            for table in (layer._buffers, layer._parameters if optimizer else {})
            for name, tensor in table.items()
            if tensor is not None and not is_lazy(tensor)
        ]

    def check_finite(self) -> None:
        """Raises if a tensor that was finite no longer is."""
        for table, name, _, old in self.copies:
            new = table.get(name)
            if new is not None and new.is_floating_point() and not is_sparse(new):
                if not new.isfinite().all() and old.isfinite().all():
                    raise RuntimeError(
                        f"train_step: {name} would not be finite, so the model was left as it was"
                    )

    @no_grad()
    def restore(self) -> None:
        """Puts everything back."""
        for table, name, tensor, old in self.copies:
            table[name] = tensor
            if is_sparse(tensor) or tensor.shape != old.shape:
                tensor.data = old
            elif not tensor.equal(old):  # a constant may be expanded or read-only
                tensor.copy_(old)
        if self.optimizer and self.state:
            self.optimizer.load_state_dict(self.state)
