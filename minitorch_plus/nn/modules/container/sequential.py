"""A chain of layers."""

from __future__ import annotations

from collections import OrderedDict
from typing import Any, Self

from ..module import Module
from ._module_sequence import _ModuleSequence


class Sequential(_ModuleSequence):
    """Feeds each layer's output to the next. It can be indexed, sliced and extended like a list.

    Args:
        *args: The layers in order, or one ``OrderedDict`` that names them.

    Example:
        >>> model = nn.Sequential(nn.Flatten(), nn.Linear(6, 2))
        >>> model(torch.ones(4, 2, 3)).shape
        torch.Size([4, 2])
        >>> model[-1]
        Linear(in_features=6, out_features=2, bias=True)
    """

    def __init__(self, *args: Any) -> None:
        super().__init__()
        named = len(args) == 1 and isinstance(args[0], OrderedDict)
        for key, module in args[0].items() if named else enumerate(args):
            self.add_module(str(key), module)

    def forward(self, input: Any) -> Any:
        for module in self:
            input = module(input)
        return input

    def _of(self, named: list[tuple[str, Module]]) -> Self:
        return type(self)(OrderedDict(named))

    def __add__(self, other: Sequential) -> Sequential:
        if not isinstance(other, Sequential):
            raise ValueError(f"only a Sequential can be added to one, not {type(other).__name__}")
        return Sequential(*self, *other)

    def __mul__(self, other: int) -> Sequential:
        if not isinstance(other, int):
            raise TypeError(f"a Sequential can be repeated by an int, not {type(other).__name__}")
        if other <= 0:
            raise ValueError(f"Non-positive multiplication factor {other} for Sequential")
        return Sequential(*list(self) * other)

    __rmul__ = __mul__

    def __imul__(self, other: int) -> Self:
        return self.extend(list(self * other)[len(self) :])
