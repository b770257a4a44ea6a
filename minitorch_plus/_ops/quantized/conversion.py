"""Into and out of the quantised dtypes."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, overload

from ..._core import namespace_of
from ..._core.dtype import QUANTIZED
from ..._core.dtypes import DTypeLike, as_dtype, float32, float64, int64
from ..._dispatch import Tensor, bind, is_tensor, public, require_tensor
from ..._dispatch.memory import lend
from ..arguments import as_int, as_number
from .dequantize import Dequantize
from .quantize import Quantize
from .quantized_storage import levels_of, quantizer_of, wrap_quantized
from .quantizer import Quantizer


def per_tensor(input: Tensor, scale: Any, zero_point: Any) -> Quantizer:
    """One scale and zero point, on the device of ``input``."""
    if input.is_meta:
        raise NotImplementedError(f"a meta tensor (shape {list(input.shape)}) can't be quantised")
    xp = namespace_of(input._device)
    scale = as_number(scale.item() if is_tensor(scale) else scale, "scale")
    return Quantizer(xp.array(scale, xp.float64), xp.array(as_int(zero_point, "zero_point")))


def per_channel(scales: Tensor, zero_points: Tensor, axis: int) -> Quantizer:
    """Copies of the parameters, in the dtypes that PyTorch keeps them in."""
    if not scales._dtype.is_floating_point:
        raise RuntimeError(f"scales must be floating point, not {scales._dtype}")
    fractional = zero_points._dtype.is_floating_point
    return Quantizer(
        lend(scales.to(float32 if fractional else float64, copy=True)),
        lend(zero_points.to(float32 if fractional else int64, copy=True)),
        as_int(axis, "axis"),
    )


def _quantize(input: Tensor, quantizer: Quantizer, dtype: DTypeLike) -> Tensor:
    if input._dtype is not float32:
        raise RuntimeError(f"Quantize only works on Float Tensor, got {input._dtype}")
    kind = as_dtype(dtype)
    quantizer.check(kind, input._spec.shape)
    levels = lend(bind(Quantize(kind), input, quantizer))
    return wrap_quantized(levels, input._device, kind, quantizer)


@public
def quantize_per_tensor(
    input: Tensor, scale: float | Tensor, zero_point: int | Tensor, dtype: DTypeLike
) -> Tensor:
    """Stores a float32 tensor as the integers ``round(input / scale + zero_point)``, clamped.

    Example:
        >>> q = torch.quantize_per_tensor(torch.tensor([-1.0, 0.3, 99.0]), 0.25, 8, torch.quint8)
        >>> q.int_repr().tolist(), q.dequantize().tolist()
        ([4, 9, 255], [-1.0, 0.25, 61.75])
    """
    return _quantize(input, per_tensor(input, scale, zero_point), dtype)


@public
def quantize_per_channel(
    input: Tensor, scales: Tensor, zero_points: Tensor, axis: int, dtype: DTypeLike
) -> Tensor:
    """Like ``quantize_per_tensor``, with a scale and zero point for each position of ``axis``."""
    return _quantize(input, per_channel(scales, zero_points, axis), dtype)


@overload
def dequantize(input: Tensor) -> Tensor: ...
@overload
def dequantize(input: Sequence[Tensor]) -> tuple[Tensor, ...]: ...
@public
def dequantize(input: Tensor | Sequence[Tensor]) -> Tensor | tuple[Tensor, ...]:
    """The float32 values that a quantised tensor, or each of several, stands for."""
    if not is_tensor(input):
        if not isinstance(input, list | tuple):
            require_tensor(input, "dequantize")
        return tuple(dequantize(tensor) for tensor in input)
    if input._dtype._category != QUANTIZED:
        return input.to(float32)
    return bind(Dequantize(), levels_of(input), quantizer_of(input))


@public
def int_repr(input: Tensor) -> Tensor:
    """A copy of a quantised tensor's integers."""
    quantizer_of(input)
    return levels_of(input).clone()
