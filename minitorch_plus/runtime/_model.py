"""A model that a backend serves."""

from __future__ import annotations

import os
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from .. import no_grad, save, tensor
from ..nn import Module
from ..nn.utils._training_mode import training_mode
from ._batching import batch_kind
from ._claims import claimed
from ._request import Request

if TYPE_CHECKING:
    from ._backend import Backend


class Model:
    """What ``Backend.load_model`` returns. Its requests take turns on the module.

    Attributes:
        module: The ``nn.Module``. Leave it alone while requests are unfinished.
        batch_dim: The dimension along which requests are joined; None if they never are.
        max_batch_size: The most rows that joining may give.
    """

    def __init__(
        self, backend: Backend, module: Module, batch_dim: int | None, max_batch_size: int
    ) -> None:
        self.module, self.batch_dim, self.max_batch_size = module, batch_dim, max_batch_size
        self._backend = backend
        self._lane = backend._lane_of(module)

    async def predict(self, *inputs: Any, **keywords: Any) -> Any:
        """The module's output, in evaluation mode and without gradients.

        NumPy arrays become tensors. A request with keyword arguments is never joined to another.
        """
        inputs = as_tensors(inputs)
        request = Request(partial(self._predict, keywords), *inputs)
        if self.batch_dim is not None and not keywords:
            kind, request.rows = batch_kind(inputs, self.batch_dim)
            request.kind = kind and (self.batch_dim, kind)
            request.batch_dim, request.room = self.batch_dim, self.max_batch_size
        return await self._backend._submit(request, self._lane)

    async def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the state dict, as it is between two training steps."""
        await self._backend._submit(Request(self._save, path), self._lane)

    def _save(self, path: str | os.PathLike[str]) -> None:
        with claimed(self.module):
            save(self.module.state_dict(), path)

    def _predict(self, keywords: dict[str, Any], *inputs: Any) -> Any:
        with claimed(self.module), training_mode(self.module, False), no_grad():
            return self.module(*inputs, **keywords)


def as_tensors(values: tuple[Any, ...]) -> tuple[Any, ...]:
    """The values, with a tensor in place of each NumPy array."""
    return tuple([tensor(x) if isinstance(x, np.ndarray) else x for x in values])
