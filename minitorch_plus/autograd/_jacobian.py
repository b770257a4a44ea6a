"""How whole Jacobians are made: a product with each unit vector, under ``vmap``."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise
from typing import Any

from .._dispatch import Tensor, is_tensor
from .._ops.exports import arange, ones_like, zeros_like
from .._transforms.batching.mapping import map_over
from .._transforms.forward.forward import push_forward


def rows(
    product: Callable[..., Sequence[Tensor]], likes: Sequence[Tensor], **mapping: Any
) -> list[list[Tensor]]:
    """The matrix of a linear map, from vectors shaped as ``likes``, by ``map_over``.

    Block ``[i][j]`` has the shape of ``likes[i]``, and then that of the product's result ``j``.
    """
    bounds = list(pairwise(accumulate([x.numel() for x in likes], initial=0)))
    count = bounds[-1][1]
    if (
        count == 1 and "randomness" not in mapping
    ):  # as for the gradient of a loss, which needs no batch
        found = product(*map(ones_like, likes))
        return [
            [y.expand(x.shape + y.shape).clone() if x.ndim else y for y in found] for x in likes
        ]
    places = [
        arange(*pair, device=x.device).view(x.shape) for pair, x in zip(bounds, likes, strict=True)
    ]

    def of_unit(index: Tensor) -> Sequence[Tensor]:
        pairs = zip(places, likes, strict=True)
        return product(*[(place == index.to(x.device)).to(x.dtype) for place, x in pairs])

    wholes = map_over(of_unit, [arange(count, device=likes[0].device)], **mapping)
    return [
        [(y if len(likes) == 1 else y[start:stop]).reshape(x.shape + y.shape[1:]) for y in wholes]
        for (start, stop), x in zip(bounds, likes, strict=True)
    ]


def columns(
    function: Callable[..., tuple[Sequence[Tensor], Sequence[Any]]],
    inputs: Sequence[Tensor],
    **mapping: Any,
) -> tuple[list[list[Tensor]], list[Any]]:
    """By forward mode, the Jacobian of a function that returns outputs and other values; and those.

    Block ``[i][j]`` is that of output ``i`` by input ``j``.
    """
    others: list[Any] = []

    def outputs_of(*duals: Tensor) -> Sequence[Tensor]:
        outputs, others[:] = function(*duals)
        return outputs

    def product(*tangents: Tensor) -> list[Any]:
        pairs = zip(*push_forward(outputs_of, inputs, tangents), strict=True)
        return [zeros_like(y) if t is None else t for y, t in pairs] + [*filter(is_tensor, others)]

    blocks = [*zip(*rows(product, inputs, **mapping), strict=True)]
    for at in reversed(range(len(others))):
        if is_tensor(others[at]):  # as the first column has it
            others[at] = blocks.pop()[0][(0,) * inputs[0].ndim]
    moved = [[*map(_first_to_last, row, [x.ndim for x in inputs])] for row in blocks]
    return moved, others


def _first_to_last(block: Tensor, count: int) -> Tensor:
    return block.permute([*range(count, block.ndim), *range(count)]).contiguous()
