"""Dot products of bytes, four to each 32-bit lane, in the best instructions at hand."""

from __future__ import annotations

from llvmlite import ir

from ..runtime import host
from .trace import I8, I16, I32, Trace, builder, intrinsic
from .value import Value

# By the number of lanes: the feature, and the instructions that it brings.
_PAIRS = {
    4: ("+ssse3", "ssse3.pmadd.ub.sw.128", "sse2.pmadd.wd"),
    8: ("+avx2", "avx2.pmadd.ub.sw", "avx2.pmadd.wd"),
    16: ("+avx512bw", "avx512.pmaddubs.w.512", "avx512.pmaddw.d.512"),
}


def level_offset(lanes: int) -> int:
    """What to subtract from levels first: ARM's instruction reads them as signed."""
    name, features = host.cpu()
    on_arm = Trace.current.module.triple.startswith(("aarch64", "arm64"))
    has_sdot = "+dotprod" in features.split(",") or name.startswith("apple-m")
    return 64 if on_arm and has_sdot and lanes == 4 else 0


def add_byte_products(total: Value, levels: Value, weights: Value) -> Value:
    """Adds to each lane the four products of its bytes of ``levels`` and of ``weights``.

    Weights are signed. Levels go from 0 to 128, less ``level_offset``, so that a pair of products
    fits in 16 bits and every form is exact.
    """
    lanes = total.type.count
    features = host.cpu()[1].split(",") if Trace.current.module.triple.startswith("x86") else []
    a, b = _cut_into(I8, levels), _cut_into(I8, weights)
    if level_offset(lanes):
        return _call("aarch64.neon.sdot.v4i32.v16i8", total.type, total, a, b)
    if "+avx512vnni" in features or ("+avxvnni" in features and lanes < 16):
        return _call(f"x86.avx512.vpdpbusd.{32 * lanes}", total.type, total, levels, weights)
    feature, add_pairs, widen_pairs = _PAIRS[lanes]
    if feature in features:
        pairs = _call(f"x86.{add_pairs}", ir.VectorType(I16, 2 * lanes), a, b)
        return total + _call(f"x86.{widen_pairs}", total.type, pairs, Value(pairs.type(1)))
    a, b = _cut_into(I16, levels), _cut_into(I16, weights)
    pairs = _cut_into(I32, (a & 0xFF) * _upper_half(b << 8) + (a >> 8) * _upper_half(b))
    return total + _upper_half(pairs << 16) + _upper_half(pairs)


def _call(name: str, result: ir.Type, *arguments: Value) -> Value:
    return Value(intrinsic(f"llvm.{name}", result, *(argument.ir for argument in arguments)))


def _cut_into(element: ir.IntType, vector: Value) -> Value:
    count = vector.type.count * vector.type.element.width // element.width
    return Value(builder().bitcast(vector.ir, ir.VectorType(element, count)))


def _upper_half(vector: Value) -> Value:
    """That of each lane, with its sign."""
    return Value(builder().ashr(vector.ir, vector.type(vector.type.element.width // 2)))
