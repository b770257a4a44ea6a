"""A dictionary of layers."""

from __future__ import annotations

from collections.abc import ItemsView, Iterable, Iterator, KeysView, Mapping, ValuesView
from typing import Any

from ..module import Module


class ModuleDict(Module):
    """A dictionary whose layers are registered, in the order in which they were added.

    Args:
        modules: The first layers: a mapping from names, or pairs of name and layer.

    Example:
        >>> heads = nn.ModuleDict({"colour": nn.Linear(4, 3), "size": nn.Linear(4, 1)})
        >>> heads["size"](torch.ones(4)).shape
        torch.Size([1])
    """

    def __init__(self, modules: Mapping[str, Module] | None = None) -> None:
        super().__init__()
        if modules is not None:
            self.update(modules)

    def __getitem__(self, key: str) -> Any:
        return self._modules[key]

    def __setitem__(self, key: str, module: Module) -> None:
        self.add_module(key, module)

    def __delitem__(self, key: str) -> None:
        del self._modules[key]

    def __len__(self) -> int:
        return len(self._modules)

    def __iter__(self) -> Iterator[str]:
        return iter(self._modules)

    def __contains__(self, key: str) -> bool:
        return key in self._modules

    def keys(self) -> KeysView[str]:
        """The names."""
        return self._modules.keys()

    def values(self) -> ValuesView[Module]:
        """The layers."""
        return self._modules.values()

    def items(self) -> ItemsView[str, Module]:
        """The pairs of name and layer."""
        return self._modules.items()

    def pop(self, key: str) -> Any:
        """Removes a layer and returns it."""
        return self._modules.pop(key)

    def clear(self) -> None:
        """Removes every layer."""
        self._modules.clear()

    def update(self, modules: Mapping[str, Module] | Iterable[tuple[str, Module]]) -> None:
        """Adds or replaces layers, from a mapping or from pairs."""
        for key, module in dict(modules).items():
            self[key] = module
