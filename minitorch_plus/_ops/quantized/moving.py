"""The few ops that take quantised tensors: those that only move elements."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..._core.dtypes import float32
from ..._dispatch import Primitive, Tensor, bind, is_tensor
from ..._dispatch.memory import lend
from ..copying.assign import Assign
from ..copying.copy import Copy
from ..indexing.gather import Gather
from ..indexing.index import Index
from ..indexing.index_select import IndexSelect
from ..shaping.flip import Flip
from .parameters import is_quantized
from .quantize import Quantize
from .quantized_storage import QuantizedStorage, levels_of, quantizer_of, wrap_quantized


def apply_quantized(input: Tensor, op: Primitive, inputs: Sequence[Any]) -> Tensor:
    """Takes the place of ``bind`` when ``input``, one of ``inputs``, is quantised."""
    if input is inputs[0]:
        if isinstance(op, Assign):
            return _assign(input, inputs[1])
        quantizer = quantizer_of(input)
        copies = isinstance(op, Copy) and op.kind is input._dtype
        if copies or (
            isinstance(op, Index | IndexSelect | Gather | Flip) and quantizer.axis is None
        ):
            moved = bind(op, levels_of(input), *inputs[1:])
            return wrap_quantized(lend(moved), input._device, input._dtype, quantizer)
    raise NotImplementedError(
        f"{type(op).__name__} does not take quantised tensors ({input._dtype}); "
        "call dequantize() first"
    )


def _assign(target: Tensor, source: Any) -> Tensor:
    quantizer, storage = quantizer_of(target), target._storage
    assert isinstance(storage, QuantizedStorage)
    whole = (target._spec.shape, lend(target).strides) == (
        storage.array.shape,
        storage.array.strides,
    )
    if is_tensor(source) and is_quantized(source):
        if whole and (source._dtype, source.shape) == (target._dtype, target.shape):
            adopted = quantizer_of(source)
            bind(Assign(), levels_of(target), levels_of(source))
            storage.quantizer = adopted
            return target
        source = source.dequantize()
    real = source.to(float32) if is_tensor(source) else target.new_full((), source, dtype=float32)
    levels = bind(Quantize(target._dtype), real.expand(target.shape), quantizer)
    bind(Assign(), levels_of(target), levels)
    return target
