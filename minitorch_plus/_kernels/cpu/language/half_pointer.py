"""Memory that holds 16-bit floats, which a kernel sees as float32."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

from llvmlite import ir

from ..runtime import host
from .pointer import Pointer
from .trace import F32, I16, I32, builder, shaped_like
from .value import Operand, Value, constant, select


def from_bfloat16(bits: Value) -> Value:
    return (bits.to(I32) << 16).bits_as(F32)


def to_bfloat16(x: Value) -> Value:
    """The upper half of the bits, rounded to even."""
    bits = x.bits_as(I32)
    return select(x.is_nan(), 0x7FC0, (bits + 0x7FFF + ((bits >> 16) & 1)) >> 16).to(I16)


def from_float16(bits: Value) -> Value:
    if host.converts_float16():
        half = builder().bitcast(bits.ir, shaped_like(bits.type, ir.HalfType()))
        return Value(builder().fpext(half, shaped_like(bits.type, F32)))
    wide = bits.to(I32)
    moved = (wide & 0x7FFF) << 13  # the same fields, with an exponent that is 112 too small
    size = select(moved >= 0x7C00 << 13, (moved | 0xFF << 23).bits_as(F32), moved.bits_as(F32))
    return (size * 2.0**112).apply("copysign", wide.bits_as(F32))


def to_float16(x: Value) -> Value:
    if host.converts_float16():
        half = builder().fptrunc(x.ir, shaped_like(x.type, ir.HalfType()))
        return Value(builder().bitcast(half, shaped_like(x.type, I16)))
    size = abs(x)
    bits = size.bits_as(I32)
    normal = (bits - (112 << 23) + 0xFFF + ((bits >> 13) & 1)) >> 13
    denormal = (size + 0.5).bits_as(I32) & 0x7FF  # the last bit of a half is worth 2**-24
    finite = select(size < 2.0**-14, denormal, select(size < 65520.0, normal, 0x7C00))
    unsigned = select(size <= math.inf, finite, 0x7E00)
    return (unsigned | ((x.bits_as(I32) >> 16) & 0x8000)).to(I16)


Conversion = Callable[[Value], Value]
CONVERSIONS: dict[str, tuple[Conversion, Conversion]] = {
    "bfloat16": (from_bfloat16, to_bfloat16),
    "float16": (from_float16, to_float16),
}


class HalfPointer(Pointer):
    """It widens what it reads and rounds what it writes. ``of(I16)`` gives the bits."""

    def __init__(self, address: Any, name: str) -> None:
        super().__init__(address, I16)
        self.number = F32
        self._widen, self._round = CONVERSIONS[name]

    def _from_memory(self, stored: Any) -> Value:
        return self._widen(Value(stored))

    def _to_memory(self, value: Operand) -> Value:
        return self._round(constant(value, F32))
