"""The storage of a tensor inside ``vmap``."""

from __future__ import annotations

from ..._core import Array, Spec
from ..._core.storage import Storage


class ExamplesStorage(Storage):
    """It has the size of one example's storage and knows its tensors, but holds no memory."""

    def view(self, spec: Spec, offset: int) -> Array:
        return self.array

    def bytes(self) -> Array:
        raise RuntimeError(f"can't access the storage (of {self.nbytes} bytes) of a vmapped tensor")
