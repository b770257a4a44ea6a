"""The fields of a tensor, without its behaviour."""

from __future__ import annotations

from typing import TYPE_CHECKING
from weakref import ref

from .arrays import Array
from .spec import Spec
from .storage import Storage
from .token import Token

if TYPE_CHECKING:
    from .._dispatch.graph.accumulate_grad import AccumulateGrad
    from .._dispatch.graph.node import Edge
    from .._dispatch.graph.view import View
    from .._tensor import Tensor
    from .device import device
    from .dtype import dtype


class TensorData:
    """What every tensor holds.

    Attributes:
        _data: The array: a ``CooArray`` for a sparse tensor, None on the meta device, and at times
            a ``Promise`` in compiled code. Only ``_dispatch`` and the compiler read it.
        _spec: The shape, strides and the rest. ``_dtype`` and ``_device`` are short cuts into it.
        _storage: None until the memory is first shared.
        _offset: How many bytes into the storage the first element lies.
        _counter: The number of in-place writes, in a list that views and ``detach()`` share. It
            starts below zero for an inference tensor.
        _edge: Where this tensor's gradient goes; None if it needs none.
        _view: How it relates to its base, if it is a view.
        _accumulator: Set once a leaf first requires a gradient.
        _token: Set once forward mode may need it: the key of its tangents, which its twins share.
    """

    __slots__ = (
        "__dict__", "__weakref__", "_accumulator", "_counter", "_data", "_device", "_dtype",
        "_edge", "_grad", "_offset", "_spec", "_storage", "_token", "_view",
    )  # fmt: skip

    _data: Array
    _spec: Spec
    _offset: int
    _dtype: dtype
    _device: device
    _storage: Storage | None
    _counter: list[int]
    _edge: Edge | None
    _view: View | None
    _grad: Tensor | None
    _accumulator: AccumulateGrad
    _token: Token

    def _shared_storage(self) -> Storage:
        if self._storage is None:
            made = Storage(self._data, self._spec.span)
            made.users.append(ref(self))
            self._storage = self._storage or made  # another thread may have been quicker
        return self._storage
