"""Picks out the arguments by which to differentiate, and checks the vectors that go with them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from .. import Tensor
from ..utils._pytree import tree_flatten, tree_unflatten

Function: TypeAlias = Callable[..., Any]
Argnums: TypeAlias = int | tuple[int, ...]


def of_chosen(
    func: Function, argnums: Argnums, args: Sequence[Any], kwargs: dict[str, Any]
) -> tuple[Function, tuple[Any, ...]]:
    """The call as a function of the chosen arguments alone, and those."""
    wanted = argnums if isinstance(argnums, tuple) else (argnums,)
    places = [i % len(args) for i in wanted if isinstance(i, int) and -len(args) <= i < len(args)]
    if len(set(places)) != len(wanted):
        raise RuntimeError(
            f"argnums {argnums} must be distinct positions among {len(args)} arguments"
        )

    def function(*chosen: Any) -> Any:
        replaced = dict(zip(places, chosen, strict=True))
        return func(*(replaced.get(i, arg) for i, arg in enumerate(args)), **kwargs)

    return function, tuple(args[i] for i in places)


def like_arguments(spec: Any, argnums: Argnums, values: Sequence[Tensor]) -> Any:
    """A value for each tensor of the chosen arguments, nested as those are."""
    nested = tree_unflatten(list(values), spec)
    return nested if isinstance(argnums, tuple) else nested[0]


def matching(tree: Any, spec: Any, like: Sequence[Tensor], name: str) -> list[Tensor]:
    """The leaves of a tree that must have this structure and these shapes."""
    vectors, found = tree_flatten(tree)
    shapes, wanted = [getattr(v, "shape", v) for v in vectors], [x.shape for x in like]
    if found != spec or shapes != wanted:
        raise RuntimeError(f"the {name} must be {spec} of {wanted}, not {found} of {shapes}")
    return vectors


def require_real(tensors: Sequence[Tensor]) -> None:
    if any(x.is_complex() for x in tensors):
        raise RuntimeError("a Jacobian needs real inputs and outputs, not complex ones")
