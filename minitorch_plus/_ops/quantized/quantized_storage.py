"""Memory that knows what its integers mean, so that every view of it does too."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..._core import Array, namespace
from ..._core.arrays import address
from ..._core.device import usable_device
from ..._core.dtype import QUANTIZED, dtype
from ..._core.storage import Storage
from ..._dispatch import Tensor
from ..._dispatch.memory import adopt, lend
from .quantizer import Quantizer

if TYPE_CHECKING:
    from ..._core.device import device


class QuantizedStorage(Storage):
    """With a scale for each channel, ``array`` is dense and has the quantizer's axis."""

    def __init__(self, array: Array, quantizer: Quantizer) -> None:
        super().__init__(array)
        self.quantizer = quantizer

    def move_to(self, array: Array, nbytes: int | None = None) -> None:
        if self.quantizer.axis is not None:
            raise RuntimeError("Can only resize quantized tensors with per-tensor schemes")
        super().move_to(array, nbytes)

    def quantizer_for(self, view: Array) -> Quantizer:
        """The parameters of a view, found from the channel in which each element lies."""
        whole, (scales, zero_points, axis) = self.array, self.quantizer
        same_place = (view.shape, view.strides) == (whole.shape, whole.strides)
        if axis is None or same_place:
            return self.quantizer
        xp = namespace(view)
        if not view.size:
            return Quantizer(xp.ones(()), xp.zeros((), xp.int64))
        steps = xp.ix_(*[xp.arange(n) * s for n, s in zip(view.shape, view.strides, strict=True)])
        places = xp.asarray(sum(steps, address(view) - address(whole)))
        channels = xp.asarray(places // max(whole.strides[axis], 1) % whole.shape[axis])
        varying = [dim for dim in range(view.ndim) if xp.diff(channels, axis=dim).any()]
        if len(varying) > 1:
            raise RuntimeError(
                f"a view of shape {list(view.shape)} spreads the channels of a quantised tensor "
                f"of shape {list(whole.shape)} over several dimensions; dequantize() it first"
            )
        if not varying and (zero_points.dtype.kind == "i" or not view.ndim):
            only = channels.reshape(-1)[0]
            return Quantizer(xp.asarray(scales[only]), xp.asarray(zero_points[only]))
        along = varying[0] if varying else 0
        line = channels[tuple(slice(None) if dim == along else 0 for dim in range(view.ndim))]
        return Quantizer(scales[line], zero_points[line], along)


def wrap_quantized(levels: Array, where: device, kind: dtype, quantizer: Quantizer) -> Tensor:
    """A quantised tensor over a dense array of integers. Version 1 of pickles names this."""
    tensor = adopt(levels, kind)
    assert tensor._device is usable_device(where)
    QuantizedStorage(levels, quantizer).admit(tensor)
    return tensor


def levels_of(tensor: Tensor) -> Tensor:
    """A quantised tensor's memory, as plain integers."""
    return adopt(lend(tensor))


def quantizer_of(tensor: Tensor) -> Quantizer:
    """The parameters of a quantised tensor."""
    if tensor._dtype._category != QUANTIZED:
        raise NotImplementedError(f"this needs a quantised tensor, not one of {tensor._dtype}")
    if not isinstance(tensor._storage, QuantizedStorage):
        raise RuntimeError(
            f"this tensor of {tensor._dtype} has no scale; make it with quantize_per_tensor"
        )
    return tensor._storage.quantizer_for(lend(tensor))
