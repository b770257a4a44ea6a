"""The unpickler behind ``weights_only=True``."""

from __future__ import annotations

import pickle
from collections import Counter, OrderedDict
from typing import Any

from ..._tensor import Tensor
from . import copy_budget
from .allow_list import AllowList
from .bounded_unpickler import BoundedUnpickler, modern_name
from .names import counterpart_is_missing
from .rebuilding import parameter_class, set_attributes
from .stored_blocks import StoredBlocks


class SafeUnpickler(BoundedUnpickler):
    """Names, calls and changes only what the allow-list has. It imports nothing for a file."""

    def __init__(self, file: Any, stored: StoredBlocks, **arguments: Any) -> None:
        super().__init__(file, **arguments)
        self._stored = stored
        self._allowed = AllowList()
        self._named: set[int] = set()  # these belong to the program, and must not be changed

    def persistent_load(self, reference: Any, /) -> Any:
        return self._stored.persistent_load(reference)

    def find_class(self, module: str, name: str, /) -> Any:
        full_name = ".".join(modern_name(module, name))
        if full_name not in self._allowed:
            raise pickle.UnpicklingError(
                counterpart_is_missing(full_name)
                or f"Weights only load failed. Unsupported global: GLOBAL {full_name[:200]} is not "
                "on the allow-list, and could run any code. If you trust the file, allow it with "
                f"`serialization.add_safe_globals([{name[:100]}])` or `serialization.safe_globals`,"
                " or pass `weights_only=False`"
            )
        found = self._allowed[full_name]
        self._named.add(id(found))
        return found

    def call(self, function: Any, arguments: tuple[Any, ...]) -> Any:
        if not self._allowed.permits(function, arguments):
            kinds = ", ".join(type(argument).__name__ for argument in arguments[:10])
            raise pickle.UnpicklingError(f"it may not call {_describe(function)} with ({kinds})")
        for argument in arguments:
            if isinstance(argument, str | bytes):
                copy_budget.spend(len(argument))
            elif isinstance(argument, list | tuple | dict):
                copy_budget.spend(copy_budget.ITEM * len(argument))
        return function(*arguments)

    def create(self, cls: Any, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
        if (arguments, keywords) == ((), {}) and cls is parameter_class():
            return cls()
        if not (isinstance(cls, type) and self._allowed.trusts(cls) and type(keywords) is dict):
            raise pickle.UnpicklingError(f"it may not create {_describe(cls)}")
        new: Any = cls.__new__
        return new(cls, *arguments, **keywords)

    def build(self, target: Any, state: Any) -> None:
        if type(target) in (OrderedDict, Counter):
            set_attributes(target, state)
            return
        match target, state:  # a parameter, as PyTorch before 0.4 pickled it
            case (Tensor(), (int(), int(), _) | (Tensor(), _, _, int(), int())):
                return target.__setstate__(state)
        self._require_added(target)
        if isinstance(target, Tensor):
            set_attributes(target, state)
        else:
            self.stack.append(state)
            self.load_build()  # type: ignore[attr-defined]

    def fill(self, target: Any, kind: type, items: list[Any]) -> None:
        if not isinstance(target, kind) or id(target) in self._named:
            self._require_added(target)
        if kind is dict:
            for key, value in zip(items[::2], items[1::2], strict=True):
                target[key] = value
        elif kind is set:
            target.update(items)
        else:
            target.extend(items)

    def _require_added(self, target: Any) -> None:
        if id(target) in self._named or not isinstance(target, self._allowed.classes):
            cls = type(target)
            raise pickle.UnpicklingError(
                f"Weights only load failed. It may not set the state of {_describe(target)}; "
                f"if you trust the file, add {cls.__module__}.{cls.__name__} to the safe globals"
            )


def _describe(obj: Any) -> str:
    return obj.__name__ if isinstance(obj, type) else f"a {type(obj).__name__}"
