"""Python's unpickler, within limits on memory and nesting."""

from __future__ import annotations

import _compat_pickle
import pickle
from collections.abc import Callable, Sequence
from typing import Any, ClassVar

from .. import _limits
from ..checkpoint_error import CheckpointError

# They call what they name, or read a registry, without the usual steps. No checkpoint has them.
_REFUSED = pickle.INST + pickle.OBJ + pickle.EXT1 + pickle.EXT2 + pickle.EXT4 + pickle.NEXT_BUFFER
_TUPLES = pickle.TUPLE + pickle.TUPLE1 + pickle.TUPLE2 + pickle.TUPLE3 + pickle.FROZENSET


def modern_name(module: str, name: str) -> tuple[str, str]:
    """Python 3's name for a global. Protocol 2 is written with Python 2's."""
    renamed = _compat_pickle.NAME_MAPPING.get((module, name))
    return renamed or (_compat_pickle.IMPORT_MAPPING.get(module, module), name)


class BoundedUnpickler(pickle._Unpickler):
    """Leaves to a subclass each of the four steps that could run code.

    It extends the unpickler written in Python, since the one in C can't be told to check them,
    and allocates whatever a length or a memo index asks for.
    """

    stack: list[Any]
    metastack: list[list[Any]]
    read: Callable[[int], bytes]
    pop_mark: Callable[[], list[Any]]
    dispatch: ClassVar[dict[int, Callable[[Any], None]]] = dict(pickle._Unpickler.dispatch)

    def __init__(self, file: Any, **arguments: Any) -> None:
        super().__init__(file, **{"encoding": "utf-8", **arguments})
        # For each container: its depth, its items with those of inner tuples, and itself.
        self._measures: dict[int, tuple[int, int, Any]] = {}

    def run(self, name: str) -> Any:
        """The pickled object. Whatever goes wrong is a ``CheckpointError`` that names the file."""
        try:
            return self.load()
        except CheckpointError:
            raise
        except pickle.UnpicklingError as error:
            raise CheckpointError(f"{name} can't be loaded: {error}") from None
        except Exception as error:
            if isinstance(error, ImportError) and error.name == "ml_dtypes":  # no fault of the file
                raise
            reason = "its pickle ends early" if type(error) is EOFError else str(error)[:500]
            raise CheckpointError(
                f"{name} can't be loaded, and may be damaged: {reason} ({type(error).__name__})"
            ) from error

    def call(self, function: Any, arguments: tuple[Any, ...]) -> Any:
        raise NotImplementedError

    def create(self, cls: Any, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
        raise NotImplementedError

    def build(self, target: Any, state: Any) -> None:
        raise NotImplementedError

    def fill(self, target: Any, kind: type, items: list[Any]) -> None:
        """Adds to a list, set or dict; for a dict, the items alternate between keys and values."""
        raise NotImplementedError

    def _measure(self, container: Any, items: Sequence[Any]) -> None:
        measures, hashable = self._measures, isinstance(container, tuple | frozenset)
        depth, inner = measures.get(id(container), (1,))[0], 0
        for item in items:
            if (known := measures.get(id(item))) and item is not container:
                depth, inner = max(depth, known[0] + 1), inner + known[1]
        if depth > _limits.NESTING:
            raise pickle.UnpicklingError(f"its nesting is past the limit of {_limits.NESTING}")
        if hashable and inner > _limits.TUPLE_ITEMS:
            raise pickle.UnpicklingError(
                f"its nested tuples are past the limit of {_limits.TUPLE_ITEMS} items"
            )
        measures[id(container)] = depth, inner + len(items) if hashable else 0, container

    def _pop_arguments(self) -> tuple[Any, ...]:
        arguments = self.stack.pop()
        if not isinstance(arguments, tuple):
            raise pickle.UnpicklingError(f"a call has a {type(arguments).__name__} for arguments")
        return arguments

    def _made(self, obj: Any) -> None:
        self.stack[-1] = obj
        if isinstance(obj, tuple | frozenset):
            self._measure(obj, list(obj))

    def _reduce(self) -> None:
        arguments = self._pop_arguments()
        self._made(self.call(self.stack[-1], arguments))

    def _new(self, with_keywords: bool) -> None:
        keywords = self.stack.pop() if with_keywords else {}
        arguments = self._pop_arguments()
        self._made(self.create(self.stack[-1], arguments, keywords))

    def _build(self) -> None:
        state = self.stack.pop()
        self.build(self.stack[-1], state)

    def _add(self, kind: type, count: int | None) -> None:
        items = self.pop_mark() if count is None else [self.stack.pop() for _ in range(count)][::-1]
        self._measure(self.stack[-1], items)
        self.fill(self.stack[-1], kind, items)

    def _mark(self) -> None:
        if len(self.metastack) > 2 * _limits.NESTING:  # an object has one for itself and its state
            raise pickle.UnpicklingError(f"its nesting is past the limit of {_limits.NESTING}")
        self.metastack.append(self.stack)
        self.stack = []
        self.append = self.stack.append

    def _bytearray(self) -> None:
        self.stack.append(bytearray(self.read(int.from_bytes(self.read(8), "little"))))

    def _refuse(self) -> None:
        raise pickle.UnpicklingError("its pickle has an instruction that no checkpoint uses")

    @staticmethod
    def _measuring(step: Callable[[Any], None]) -> Callable[[Any], None]:
        def measured(self: BoundedUnpickler) -> None:
            step(self)
            self._measure(self.stack[-1], self.stack[-1])

        return measured

    for _code in range(256):
        if _code in _REFUSED or _code not in dispatch:
            dispatch[_code] = _refuse
        elif _code in _TUPLES + pickle.LIST:
            dispatch[_code] = _measuring(dispatch[_code])
    dispatch[pickle.REDUCE[0]] = _reduce
    dispatch[pickle.NEWOBJ[0]] = lambda self: self._new(False)
    dispatch[pickle.NEWOBJ_EX[0]] = lambda self: self._new(True)
    dispatch[pickle.BUILD[0]] = _build
    dispatch[pickle.APPEND[0]] = lambda self: self._add(list, 1)
    dispatch[pickle.APPENDS[0]] = lambda self: self._add(list, None)
    dispatch[pickle.SETITEM[0]] = lambda self: self._add(dict, 2)
    dispatch[pickle.SETITEMS[0]] = lambda self: self._add(dict, None)
    dispatch[pickle.ADDITEMS[0]] = lambda self: self._add(set, None)
    dispatch[pickle.MARK[0]] = _mark
    dispatch[pickle.BYTEARRAY8[0]] = _bytearray
