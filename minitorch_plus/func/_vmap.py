"""A function of one example as a function of a batch."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any

from .. import Tensor, stack
from .._core import state
from ..utils._pytree import tree_flatten, tree_leaves, tree_unflatten


def vmap(
    func: Callable[..., Any],
    in_dims: Any = 0,
    out_dims: Any = 0,
    randomness: str = "error",
    *,
    chunk_size: int | None = None,
) -> Callable[..., Any]:
    """The function that calls ``func`` on each example of a batch, and stacks the results.

    This is a Python loop: it gives PyTorch's results, but is no quicker than writing the loop.

    Args:
        func: A function that returns tensors. Keyword arguments reach it whole.
        in_dims: The batch dimension of the arguments, or None for one that is passed whole. It may
            be nested as they are.
        out_dims: Where the batch dimension goes in the results, or None for one that is the same
            for all examples.
        randomness: Whether random draws are an ``"error"``, the ``"same"`` for each example, or
            ``"different"``.
        chunk_size: A hint that has no effect.

    Example:
        >>> vmap(torch.dot, (0, None))(torch.eye(2), torch.tensor([3.0, 4.0]))
        tensor([3., 4.])
    """
    if randomness not in ("error", "same", "different"):
        raise RuntimeError(
            f"vmap: randomness is 'error', 'same' or 'different', not {randomness!r}"
        )
    if chunk_size is not None and chunk_size < 1:
        raise ValueError(f"vmap: chunk_size must be positive, not {chunk_size}")

    @wraps(func)
    def batched(*args: Any, **kwargs: Any) -> Any:
        leaves, spec = tree_flatten(args)
        dims = _spread(in_dims, args)
        slices = {i: _examples(leaves[i], dim) for i, dim in enumerate(dims) if dim is not None}
        sizes = [len(examples) for examples in slices.values()]
        if len(set(sizes)) != 1 or not sizes[0]:
            raise ValueError(f"vmap: the mapped dimensions need one size above zero, not {sizes}")
        results = []
        with _logged_draws() as starts:
            for n in range(sizes[0]):
                for generator, start in starts.items() if randomness == "same" else ():
                    generator.load_bytes(start)
                example = [slices[i][n] if i in slices else leaf for i, leaf in enumerate(leaves)]
                results.append(func(*tree_unflatten(example, spec), **kwargs))
                if randomness == "error" and any(g.to_bytes() != s for g, s in starts.items()):
                    raise RuntimeError("vmap: the function draws random numbers: set randomness")
        columns = zip(*map(tree_leaves, results), strict=True)
        single = (
            isinstance(results[0], Tensor) and isinstance(out_dims, tuple) and len(out_dims) == 1
        )
        places = _spread(out_dims[0] if single else out_dims, results[0])
        return tree_unflatten(list(map(_stacked, columns, places)), tree_flatten(results[0])[1])

    return batched


@contextmanager
def _logged_draws() -> Iterator[dict[Any, bytes]]:
    """The generators from which this thread draws, each with its state from before that."""
    outer, log = state.draw_logs, dict[Any, bytes]()
    state.draw_logs = (*outer, log)
    try:
        yield log
    finally:
        state.draw_logs = outer


def _spread(dims: Any, tree: Any) -> list[int | None]:
    """A dimension for each leaf, from ``dims`` that may stop short of the leaves."""
    if dims is None or isinstance(dims, int):
        return [dims] * len(tree_leaves(tree))
    if isinstance(dims, dict) and isinstance(tree, dict) and dims.keys() == tree.keys():
        return [dim for key in tree for dim in _spread(dims[key], tree[key])]
    if isinstance(dims, tuple | list) and isinstance(tree, tuple | list) and len(dims) == len(tree):
        return [dim for pair in zip(dims, tree, strict=True) for dim in _spread(*pair)]
    raise ValueError(f"vmap: the dimensions {dims} don't fit the structure {tree_flatten(tree)[1]}")


def _examples(value: Any, dim: int) -> tuple[Tensor, ...]:
    if not isinstance(value, Tensor) or not -value.ndim <= dim < value.ndim:
        raise ValueError(f"vmap: {getattr(value, 'shape', type(value))} has no dimension {dim}")
    return tuple(value.unbind(dim))


def _stacked(values: tuple[Any, ...], dim: int | None) -> Any:
    first = values[0]
    if not isinstance(first, Tensor):
        if dim is not None:
            raise ValueError(f"vmap: the function must return tensors, not {type(first)}")
    elif dim is not None:
        return stack(values, dim)
    elif not all(value is first or value.equal(first) for value in values):
        raise ValueError("vmap: a result whose out_dims is None differs between examples")
    return first
