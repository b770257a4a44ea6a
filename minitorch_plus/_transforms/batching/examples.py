"""The data of a tensor inside ``vmap``."""

from __future__ import annotations

from typing import Any, NoReturn

from ..._dispatch import Tensor


class Examples:
    """Stands where the array would. Only the ``vmap`` that made it can compute with it.

    Attributes:
        batch: All the examples, along a first dimension. The others have the tensor's own strides.
    """

    __slots__ = ("batch", "level")

    def __init__(self, level: object, batch: Tensor) -> None:
        self.level, self.batch = level, batch

    def _escaped(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise RuntimeError(
            f"a tensor of shape {list(self.batch.shape[1:])} has escaped from inside a function "
            "that was vmapped, and has no single value: return it from the function instead"
        )

    __getattr__ = __getitem__ = __setitem__ = __array__ = __array_ufunc__ = _escaped
