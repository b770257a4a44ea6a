"""Takes the tensors out of a custom op's arguments or results, and puts others back."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from ..._dispatch import Tensor, is_tensor

_HOLE: Any = ...


class Nesting:
    """Nested tuples, lists and dicts, with a hole for each tensor that they had."""

    def __init__(self, template: Any) -> None:
        self.template = template

    @classmethod
    def split(cls, values: Any) -> tuple[list[Tensor], Nesting]:
        """The tensors in order, and all the rest."""
        tensors: list[Tensor] = []

        def take(value: Any) -> Any:
            if not is_tensor(value):
                return value
            tensors.append(value)
            return _HOLE

        return tensors, cls(_mapped(take, values))

    def filled(self, items: Iterable[Any], rest: Callable[[Any], Any] = lambda value: value) -> Any:
        """The values with an item in each hole, and ``rest`` applied to the others."""
        remaining = iter(items)
        return _mapped(lambda x: next(remaining) if x is _HOLE else rest(x), self.template)

    def picked(self, values: Any) -> list[Any]:
        """What values of this structure have at the holes. One value may stand for a branch."""
        return list(_at_holes(self.template, values))

    def __repr__(self) -> str:
        return f"Nesting({self.template})"


def _mapped(function: Callable[[Any], Any], value: Any) -> Any:
    if type(value) is dict:
        return {key: _mapped(function, item) for key, item in value.items()}
    if type(value) in (tuple, list):
        return type(value)([_mapped(function, item) for item in value])
    return function(value)


def _at_holes(template: Any, values: Any) -> Iterator[Any]:
    if template is _HOLE:
        yield values
    elif type(template) in (tuple, list):
        if not isinstance(values, tuple | list):
            values = [values] * len(template)
        if len(values) != len(template):
            raise RuntimeError(f"expected {len(template)} values, but got {len(values)}: {values}")
        for pair in zip(template, values, strict=True):
            yield from _at_holes(*pair)
