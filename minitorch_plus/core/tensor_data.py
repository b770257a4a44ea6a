"""The fields of a tensor, without its behaviour."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .arrays import Array
from .storage import Storage

if TYPE_CHECKING:
    from .._tensor import Tensor
    from ..engine.accumulate_grad import AccumulateGrad
    from ..engine.node import Edge
    from ..engine.view import View
    from .device import device
    from .dtype import dtype


class TensorData:
    """What every tensor holds.

    Attributes:
        _data: The array. It is None while the storage has a hidden layout (see
            ``engine/layout.py``), and for a sparse tensor, whose storage holds a ``CooArray``.
        _storage: None until the memory is first shared.
        _counter: The number of in-place writes, in a list that views and ``detach()`` share.
        _edge: Where this tensor's gradient goes; None if it needs none.
        _view: How it relates to its base, if it is a view.
        _accumulator: Set once a leaf first requires a gradient.
    """

    __slots__ = (
        "__dict__", "__weakref__", "_accumulator", "_counter", "_data", "_device", "_dtype",
        "_edge", "_grad", "_storage", "_view",
    )  # fmt: skip

    _data: Array
    _dtype: dtype
    _device: device
    _storage: Storage | None
    _counter: list[int]
    _edge: Edge | None
    _view: View | None
    _grad: Tensor | None
    _accumulator: AccumulateGrad

    @property
    def _values(self) -> Array:
        """The elements, to be read, in whatever layout they have now."""
        data = self._data
        return self._shared_storage().array if data is None else data

    def _shared_storage(self) -> Storage:
        if self._storage is None:
            made = Storage(self._data)
            self._storage = self._storage or made  # another thread may have been quicker
        return self._storage
