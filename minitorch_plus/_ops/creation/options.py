"""The keywords that every factory takes."""

from __future__ import annotations

from typing import TypedDict

from ..._core import layout as layouts
from ..._core.device import DeviceLike, device as Device, usable_device
from ..._core.dtype import dtype as DType
from ..._core.dtypes import DTypeLike, as_dtype, get_default_dtype
from ..._core.gpu import device_count
from ..._dispatch import Tensor
from ..forms import deliver


class Options(TypedDict, total=False):
    """``pin_memory`` asks for page-locked memory, and has no effect without a GPU."""

    out: Tensor | None
    dtype: DTypeLike | None
    layout: layouts.layout | None
    device: DeviceLike | None
    requires_grad: bool
    pin_memory: bool


def resolve(
    options: Options, kind: DType | None = None, where: Device | None = None
) -> tuple[DType, Device]:
    """The new tensor's dtype and device: those asked for, else ``out``'s, else these defaults."""
    if not options.keys() <= Options.__optional_keys__:
        unknown = min(options.keys() - Options.__optional_keys__)
        raise TypeError(f"got an unexpected keyword argument '{unknown}'")
    if options.get("layout") not in (None, layouts.strided):
        raise NotImplementedError(f"this function can't make a tensor of {options['layout']}")
    asked, out, place = options.get("dtype"), options.get("out"), options.get("device")
    if out is not None:
        if asked is not None and as_dtype(asked) is not out._dtype:
            raise RuntimeError(f"dtype {asked} does not match dtype of out parameter ({out.dtype})")
        kind, where = out._dtype, out._device
    kind = (kind or get_default_dtype()) if asked is None else as_dtype(asked)
    return kind, where if where is not None and place is None else usable_device(place)


def finish(made: Tensor, options: Options) -> Tensor:
    """The factory's result, from the new tensor."""
    if options.get("pin_memory") and device_count():
        made = made.pin_memory()
    result = deliver(made, options.get("out"))
    return result.requires_grad_() if options.get("requires_grad") else result
