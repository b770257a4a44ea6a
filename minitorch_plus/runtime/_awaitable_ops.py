"""The table of a backend's awaitable ops."""

from __future__ import annotations

from collections.abc import Callable, Coroutine
from typing import Any

import minitorch_plus as torch

from ..nn import functional as F
from ..optim import functional as optimizers


def _awaitable(function: Callable[..., Any]) -> Callable[..., Coroutine[Any, Any, Any]]:
    async def method(self: Any, /, *args: Any, **kwargs: Any) -> Any:
        return await self.run(function, *args, **kwargs)

    method.__name__ = method.__qualname__ = function.__name__
    method.__doc__ = f"Awaits ``{function.__name__}``, with the same arguments."
    return method


def randn(*size: Any, mean: float = 0.0, std: float = 1.0, **options: Any) -> torch.Tensor:
    if not std >= 0:
        raise ValueError(f"randn(): std must be 0 or more, not {std}")
    values = torch.randn(*size, **options)
    with torch.no_grad():
        return values.mul_(std).add_(mean)


def softmax(input: torch.Tensor, dim: int = -1, **options: Any) -> torch.Tensor:
    return torch.softmax(input, dim, **options)


class AwaitableOps:
    """Each is the function of the same name, passed to ``run``.

    ``randn`` also takes ``mean`` and ``std``, and ``softmax`` defaults to the last dimension.
    """

    matmul = _awaitable(torch.matmul)
    add = _awaitable(torch.add)
    subtract = _awaitable(torch.subtract)
    multiply = _awaitable(torch.multiply)
    divide = _awaitable(torch.divide)
    softmax = _awaitable(softmax)
    layer_norm = _awaitable(F.layer_norm)
    relu = _awaitable(F.relu)
    gelu = _awaitable(F.gelu)
    transpose = _awaitable(torch.transpose)
    reshape = _awaitable(torch.reshape)
    cat = _awaitable(torch.cat)
    sum = _awaitable(torch.sum)
    mean = _awaitable(torch.mean)
    abs = _awaitable(torch.abs)
    where = _awaitable(torch.where)
    le = _awaitable(torch.le)
    ge = _awaitable(torch.ge)
    zeros = _awaitable(torch.zeros)
    ones = _awaitable(torch.ones)
    randn = _awaitable(randn)
    sgd = _awaitable(optimizers.sgd)
    adam = _awaitable(optimizers.adam)
    adamw = _awaitable(optimizers.adamw)
    rmsprop = _awaitable(optimizers.rmsprop)
