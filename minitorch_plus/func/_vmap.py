"""A function of one example as a function of a batch."""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from typing import Any

from .. import Tensor
from .._transforms.batching.mapping import map_over
from ..utils._pytree import tree_flatten, tree_leaves, tree_unflatten


def vmap(
    func: Callable[..., Any],
    in_dims: Any = 0,
    out_dims: Any = 0,
    randomness: str = "error",
    *,
    chunk_size: int | None = None,
) -> Callable[..., Any]:
    """The function that gives what ``func`` does for each example of a batch, stacked.

    ``func`` runs once, and each op in it takes the whole batch. If it reads a value on which the
    examples differ, as ``item()`` or an ``if`` may, it runs once for each example instead.

    Args:
        func: A function that returns tensors. Keyword arguments reach it whole.
        in_dims: The batch dimension of the arguments, or None for one that is passed whole. It may
            be nested as they are.
        out_dims: Where the batch dimension goes in the results, or None for one that is the same
            for all examples.
        randomness: Whether random draws are an ``"error"``, the ``"same"`` for each example, or
            ``"different"``.
        chunk_size: The most examples to run at once, which saves memory.

    Example:
        >>> vmap(torch.dot, (0, None))(torch.eye(2), torch.tensor([3.0, 4.0]))
        tensor([3., 4.])
    """
    check_randomness(randomness)
    if chunk_size is not None and chunk_size < 1:
        raise ValueError(f"vmap: chunk_size must be positive, not {chunk_size}")

    @wraps(func)
    def batched(*args: Any, **kwargs: Any) -> Any:
        leaves, spec = tree_flatten(args)
        dims = _spread(in_dims, args)
        batches = {i: _batch(leaves[i], dim) for i, dim in enumerate(dims) if dim is not None}
        if len(set(sizes := [len(batch) for batch in batches.values()])) != 1:
            raise ValueError(f"vmap: the mapped dimensions need one and the same size, not {sizes}")
        structures = []

        def flat(*examples: Tensor) -> list[Any]:
            given = dict(zip(batches, examples, strict=True))
            arguments = tree_unflatten([given.get(i, leaf) for i, leaf in enumerate(leaves)], spec)
            results, structure = tree_flatten(func(*arguments, **kwargs))
            structures.append(structure)
            return results

        found = map_over(flat, [*batches.values()], randomness, chunk_size)
        nested = tree_unflatten(found, structures[0])
        single = isinstance(nested, Tensor) and isinstance(out_dims, tuple) and len(out_dims) == 1
        places = _spread(out_dims[0] if single else out_dims, nested)
        return tree_unflatten([*map(_placed, found, places)], structures[0])

    return batched


def check_randomness(randomness: str) -> None:
    if randomness not in ("error", "same", "different"):
        raise RuntimeError(f"randomness is 'error', 'same' or 'different', not {randomness!r}")


def _spread(dims: Any, tree: Any) -> list[int | None]:
    """A dimension for each leaf, from ``dims`` that may stop short of the leaves."""
    if dims is None or isinstance(dims, int):
        return [dims] * len(tree_leaves(tree))
    if isinstance(dims, dict) and isinstance(tree, dict) and dims.keys() == tree.keys():
        return [dim for key in tree for dim in _spread(dims[key], tree[key])]
    if isinstance(dims, tuple | list) and isinstance(tree, tuple | list) and len(dims) == len(tree):
        return [dim for pair in zip(dims, tree, strict=True) for dim in _spread(*pair)]
    raise ValueError(f"vmap: the dimensions {dims} don't fit the structure {tree_flatten(tree)[1]}")


def _batch(value: Any, dim: int) -> Tensor:
    if not isinstance(value, Tensor) or not -value.ndim <= dim < value.ndim:
        raise ValueError(f"vmap: {getattr(value, 'shape', type(value))} has no dimension {dim}")
    return value.movedim(dim, 0) if dim else value


def _placed(batch: Any, dim: int | None) -> Any:
    if not isinstance(batch, Tensor):
        if dim is not None:
            raise ValueError(f"vmap: the function must return tensors, not {type(batch)}")
        return batch
    if dim is not None:
        return (batch.movedim(0, dim) if dim else batch).contiguous()
    if batch.stride(0) and not batch.equal(batch[0].expand_as(batch)):
        raise ValueError("vmap: a result whose out_dims is None differs between examples")
    return batch[0]
