"""The example's tensors, their names, and which of their sizes may vary."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from .._dispatch import is_tensor
from .._tensor import Tensor
from ..export import Dim
from ..export._dim_hint import DimHint
from ..utils._pytree import tree_flatten, tree_unflatten
from ..utils._pytree.registry import definition_of


class Inputs:
    """Each tensor among the arguments is an input of the graph. Other arguments are constants.

    Attributes:
        tensors: The examples, by the names of the inputs.
        shapes: For each, an int or a ``Dim`` for every axis.
        sizes: The example's value of each dynamic size.
        optional: The sizes that were declared with ``Dim.AUTO``.
    """

    def __init__(
        self,
        function: Callable[..., Any],
        args: tuple[Any, ...],
        kwargs: dict[str, Any],
        names: Sequence[str],
        dynamic_shapes: Any,
    ) -> None:
        self._leaves, self._structure = tree_flatten((args, kwargs))
        given = _by_parameter(function, args, kwargs)
        declared = _declared_by_parameter(function, given, dynamic_shapes)
        found = [x for key in given for x in _named_tensors(key, given[key], declared.get(key))]
        chosen = renamed([name for name, _, _ in found], names, "input")
        self.tensors = {name: tensor for name, (_, tensor, _) in zip(chosen, found, strict=True)}
        self.shapes: dict[str, list[Any]] = {n: list(x.shape) for n, x in self.tensors.items()}
        self.sizes: dict[str, int] = {}
        self.optional: set[str] = set()
        for name, (_, _, axes) in zip(chosen, found, strict=True):
            self.declare(name, axes)

    def declare(self, name: str, axes: Any) -> None:
        """Takes a dict from axes to their sizes, or a list with a size for every axis."""
        example = self.tensors[name].shape
        if isinstance(axes, list | tuple) and len(axes) == len(example):
            axes = dict(enumerate(axes))
        if not isinstance(axes, Mapping | None):
            raise ValueError(f"{name} has shape {list(example)}, which {axes!r} doesn't describe")
        for axis, size in (axes or {}).items():
            if not isinstance(axis, int) or not -len(example) <= axis < len(example):
                raise ValueError(f"{name} has shape {list(example)}, and so no axis {axis!r}")
            if isinstance(size, DimHint) and size.kind != "STATIC":
                self.optional |= {f"{name}_{axis}"} if size.kind == "AUTO" else set()
                size = Dim(f"{name}_{axis}", min=size.min, max=size.max)
            elif isinstance(size, str):  # a mere label, which unequal sizes may share
                is_free = self.sizes.get(size, example[axis]) == example[axis]
                size = Dim(size if is_free else f"{size}_{name}_{axis}")
            if isinstance(size, Dim):
                self.shapes[name][axis] = size
                self._solve(size, example[axis], f"axis {axis} of {name}")
            elif size not in (None, Dim.STATIC, example[axis]):
                raise ValueError(f"axis {axis} of {name} is {example[axis]} long, not {size!r}")

    def _solve(self, size: Dim, length: int, what: str) -> None:
        root, rest = divmod(length - size._offset, size._scale)
        if rest or not size.min <= length <= size.max:
            raise ValueError(f"{what} is {length} long, not {size} in [{size.min}, {size.max}]")
        name = size._root.__name__
        if self.sizes.setdefault(name, root) != root:
            raise ValueError(f"{what} makes {name} {root}, but another makes it {self.sizes[name]}")

    def fix(self, size: str) -> None:
        """Makes a dynamic size static."""
        del self.sizes[size]
        for name, shape in self.shapes.items():
            pairs = zip(shape, self.tensors[name].shape, strict=True)
            shape[:] = [length if repr(n) == size else n for n, length in pairs]

    def shape_at(self, name: str, sizes: Mapping[str, Any]) -> list[Any]:
        """An input's shape, given the dynamic sizes."""
        return [
            n if isinstance(n, int) else n._scale * sizes[n._root.__name__] + n._offset
            for n in self.shapes[name]
        ]

    def arguments(self, tensors: Sequence[Tensor]) -> Any:
        """The example's ``(args, kwargs)``, with other tensors."""
        others = iter(tensors)
        leaves = [next(others) if is_tensor(x) else x for x in self._leaves]
        return tree_unflatten(leaves, self._structure)


def renamed(defaults: Sequence[str], given: Sequence[str], kind: str) -> list[str]:
    """The names that the user gave, and then the remaining defaults."""
    if isinstance(given, str) or not all(isinstance(name, str) and name for name in given):
        raise TypeError(f"{kind}_names must be a list of names, not {given!r}")
    if len(given) > len(defaults):
        raise ValueError(f"{kind}_names has {list(given)}, for only {len(defaults)} {kind}s")
    names = [*given, *defaults[len(given) :]]
    if len(set(names)) < len(names):
        raise ValueError(f"two {kind}s have the same name, among {names}")
    return names


def _by_parameter(
    function: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]
) -> dict[str, Any]:
    """The arguments in the order given. Those that go to ``*args`` are one tuple."""
    signature = inspect.signature(function)
    signature.bind(*args, **kwargs)
    return {**signature.bind_partial(*args).arguments, **kwargs}


def _declared_by_parameter(
    function: Callable[..., Any], given: dict[str, Any], shapes: Any
) -> dict[str, Any]:
    """The entries for ``*args`` and ``**kwargs`` may be gathered under those names, or not."""
    kinds = {p.kind: key for key, p in inspect.signature(function).parameters.items()}
    keys, starred = list(given), kinds.get(inspect.Parameter.VAR_POSITIONAL)
    if isinstance(shapes, list | tuple):
        if keys == [starred] and len(shapes) == len(given[keys[0]]) > 1:
            shapes = [shapes]
        if len(shapes) != len(keys):
            raise ValueError(f"dynamic_shapes has {len(shapes)} entries, for the arguments {keys}")
        return dict(zip(keys, shapes, strict=True))
    declared = dict(shapes or {})
    declared |= declared.pop(kinds.get(inspect.Parameter.VAR_KEYWORD), {})
    if unknown := declared.keys() - given.keys():
        raise ValueError(f"dynamic_shapes names {sorted(unknown)}, but the arguments are {keys}")
    return declared


def _named_tensors(name: str, value: Any, declared: Any) -> Iterator[tuple[str, Tensor, Any]]:
    """Each tensor in an argument, with its name and its entry of ``dynamic_shapes``."""
    definition = definition_of(value, None)
    if is_tensor(value):
        yield name, value, declared
    elif definition is not None:
        parts = definition.flatten_fn(value)[0]
        keys = list(value) if isinstance(value, Mapping) else list(range(len(parts)))
        if isinstance(declared, Mapping) and declared.keys() <= set(keys):
            declared = [declared.get(key) for key in keys]
        elif declared is None or (len(parts) == 1 and isinstance(declared, Mapping)):
            declared = [declared] * len(parts)
        if not isinstance(declared, list | tuple) or len(declared) != len(parts):
            raise ValueError(f"{name} has the parts {keys}, but dynamic_shapes has {declared!r}")
        for key, part, entry in zip(keys, parts, declared, strict=True):
            yield from _named_tensors(f"{name}_{key}", part, entry)
    elif declared not in (None, Dim.STATIC, Dim.AUTO):
        raise ValueError(f"{name} is {value!r}, and can't be dynamic: pass it as a tensor")
