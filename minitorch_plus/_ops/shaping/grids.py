"""Every way to choose elements from vectors."""

from __future__ import annotations

import math
from collections.abc import Sequence

from ..._dispatch import Tensor, public
from ..arguments import as_int, tensor_arguments
from ..creation.ranges import arange
from .cat import cat, tensor_list
from .stack import stack


@public
def meshgrid(
    *tensors: Tensor | Sequence[Tensor], indexing: str | None = None
) -> tuple[Tensor, ...]:
    """The coordinates of each point of a grid, as one view for each vector.

    Args:
        *tensors: Vectors of one dtype. With lengths ``n`` and ``m``, each result is ``(n, m)``.
        indexing: ``"ij"``, the default; or ``"xy"``, which swaps the first two dimensions.

    Example:
        >>> rows, columns = torch.meshgrid(torch.arange(2), torch.arange(3), indexing="ij")
        >>> rows
        tensor([[0, 0, 0],
                [1, 1, 1]])
        >>> columns
        tensor([[0, 1, 2],
                [0, 1, 2]])
    """
    vectors = tensor_list(tensor_arguments(tensors, "meshgrid"), "meshgrid")
    if indexing not in (None, "ij", "xy"):
        raise RuntimeError(f'meshgrid: indexing must be one of "xy" or "ij", not {indexing!r}')
    if len({(v._dtype, v._device) for v in vectors}) > 1 or any(v.ndim > 1 for v in vectors):
        raise RuntimeError(
            "meshgrid expects 0D or 1D tensors of the same dtype and device, but got "
            + ", ".join(f"{v.dtype} {list(v.shape)} on {v.device}" for v in vectors)
        )
    shape = [vector.numel() for vector in vectors]
    grids = [
        vector.view([size if d == dim else 1 for d, size in enumerate(shape)]).expand(shape)
        for dim, vector in enumerate(vectors)
    ]
    swap = indexing == "xy" and len(grids) > 1
    return tuple([grid.transpose(0, 1) if swap else grid for grid in grids])


@public
def cartesian_prod(*tensors: Tensor) -> Tensor:
    """A row for each item of ``itertools.product`` of the vectors. One vector is unchanged.

    Args:
        *tensors: Vectors of one dtype. The result has a column for each.

    Example:
        >>> torch.cartesian_prod(torch.tensor([1, 2]), torch.tensor([7]))
        tensor([[1, 7],
                [2, 7]])
    """
    if any(vector.ndim != 1 for vector in tensor_list(tensors, "cartesian_prod")):
        raise RuntimeError(f"Expect 1D vectors, but got shapes {[list(t.shape) for t in tensors]}")
    return tensors[0] if len(tensors) == 1 else stack(meshgrid(tensors), -1).flatten(0, -2)


@public
def combinations(input: Tensor, r: int = 2, with_replacement: bool = False) -> Tensor:
    """A row for each choice of ``r`` elements of a vector, in the order of ``itertools``.

    Example:
        >>> torch.combinations(torch.tensor([1, 2, 3])).tolist()
        [[1, 2], [1, 3], [2, 3]]
    """
    if input.ndim != 1 or as_int(r, "r") < 0:
        raise RuntimeError(f"Expect a 1D vector and r >= 0, but got {list(input.shape)} and {r}")
    if not r:
        return input.new_empty(0)
    gap, size = int(not with_replacement), len(input)
    input.new_empty(math.comb(size + (1 - gap) * (r - 1), r), r)  # fails now if it is too large
    # Each row begins as one index, and then branches into all that can come next.
    choices = arange(max(size - gap * (r - 1), 0), device=input._device)
    rows = choices[:, None]
    for column in range(1, r):
        parents, picks = (rows[:, -1:] - gap * (column - 1) <= choices).nonzero(as_tuple=True)
        rows = cat([rows[parents], picks[:, None] + gap * column], 1)
    return input[rows]
