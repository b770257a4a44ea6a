"""What ``script`` and ``trace`` give for a module."""

from __future__ import annotations

import copy
import copyreg
from typing import Any, NoReturn

from ..nn import Module


class EagerTwin:
    """A second name for a module, with its class and attributes, that refuses ``save``.

    A program expects TorchScript from that, and ``Module.save`` would write only the weights.
    """

    __slots__ = ()

    def save(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise NotImplementedError(
            f"can't save {type(self).__name__} as TorchScript, which is not implemented; "
            "for its weights, use torch.save(model.state_dict(), path)"
        )

    def __deepcopy__(self, memo: dict[int, Any]) -> Any:
        return twin_of(copy.deepcopy(_as(type(self).__bases__[1], self), memo))

    def __reduce_ex__(self, protocol: object) -> tuple[Any, ...]:
        """A pickle holds the plain module."""
        arguments = type(self).__bases__[1], object, None
        return copyreg._reconstructor, arguments, self.__getstate__()  # type: ignore[attr-defined]


def _as(cls: type, module: Any) -> Any:
    made: Any = object.__new__(cls)
    object.__setattr__(made, "__dict__", module.__dict__)
    return made


def twin_of(obj: Any) -> Any:
    """A module's twin. Anything else is returned as it is."""
    if not isinstance(obj, Module) or isinstance(obj, EagerTwin):
        return obj
    cls = type(obj)
    return _as(type(cls.__name__, (EagerTwin, cls), {"__module__": cls.__module__}), obj)
