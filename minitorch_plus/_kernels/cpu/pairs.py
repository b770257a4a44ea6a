"""Products of bfloat16 with no widening, for processors that multiply them two at a time.

Two neighbours along the inner dimension share a 32-bit word. Packing moves such words as if they
were float32, and one instruction adds both of a lane's products to its float32 sum.
"""

from __future__ import annotations

from typing import Any

from llvmlite import ir

from .language import Pointer, Value, width
from .language.trace import F32, I32, builder, intrinsic
from .runtime import host


def has_instruction() -> bool:
    """Whether one instruction multiplies pairs. That takes numbers below 1e-38 for zero."""
    return width() == 16 and "+avx512bf16" in host.cpu()[1].split(",")


def are_quicker() -> bool:
    """Only AMD's processors, which alone have SSE4a, run it as fast as a multiply-add."""
    return has_instruction() and "+sse4a" in host.cpu()[1].split(",")


def suit(kind: Any, depth: int, step: int) -> bool:
    """Whether to pair a product of this dtype and depth, whose B has its columns so far apart."""
    return kind.type.__name__ == "bfloat16" and depth % 2 == step % 2 == 0 and are_quicker()


def words(x: Pointer, pairs: bool) -> Pointer:
    """The same memory as pairs, if they are in use."""
    return x.of(F32) if pairs else x


def multiply_add(total: Value, a: Value, b: Value, pairs: bool) -> Value:
    """``total + a * b``, for plain numbers or for pairs."""
    return _dot_pairs(total, a, b) if pairs else total + a * b


def _dot_pairs(total: Value, a: Value, b: Value) -> Value:
    """``total`` plus, in each lane, the product of the upper halves and that of the lower."""
    if has_instruction():
        halves = ir.VectorType(_BFLOAT, 2 * width())
        factors = [builder().bitcast(x.ir, halves) for x in (a, b)]
        return Value(intrinsic("llvm.x86.avx512bf16.dpbf16ps.512", total.type, total.ir, *factors))
    a, b = a.bits_as(I32), b.bits_as(I32)
    total += (a & 0xFFFF0000).bits_as(F32) * (b & 0xFFFF0000).bits_as(F32)
    return total + (a << 16).bits_as(F32) * (b << 16).bits_as(F32)


class _BFloat(ir.Type):  # type: ignore[misc]
    """LLVM's type, for which llvmlite has no class."""

    def _to_string(self) -> str:
        return "bfloat"


_BFLOAT = _BFloat()
