"""Atomics and calls into C: what the thread pool needs, and no kernel."""

from __future__ import annotations

from typing import Any

from llvmlite import ir

from .pointer import Pointer
from .trace import I32, I64, VOID, Trace, builder, intrinsic
from .value import Operand, Value, constant


def call(address: Operand, result: Any, *arguments: Operand) -> Value:
    """Calls the C function at an address. Pointers travel as 64-bit integers."""
    values = [constant(argument).ir for argument in arguments]
    kind = ir.FunctionType(result, [value.type for value in values])
    return Value(
        builder().call(builder().inttoptr(constant(address).ir, kind.as_pointer()), values)
    )


def atomic_read(word: Pointer) -> Value:
    return Value(builder().load_atomic(word.ir, "seq_cst", 8, typ=I64))


def atomic(operation: str, word: Pointer, operand: Operand) -> Value:
    """``add`` or ``xchg``; it gives the word's old value."""
    return Value(builder().atomic_rmw(operation, word.ir, constant(operand).ir, "seq_cst"))


def replace_if_equal(word: Pointer, expected: Operand, new: Operand) -> Value:
    """Compare and swap; it gives whether the word was replaced."""
    typed = builder().inttoptr(word.address.ir, I64.as_pointer())
    outcome = builder().cmpxchg(typed, constant(expected).ir, constant(new).ir, "seq_cst")
    return Value(builder().extract_value(outcome, 1))


def pause() -> None:
    """Tells the processor that this is a wait."""
    triple = str(Trace.current.module.triple)
    if triple.startswith("x86"):
        intrinsic("llvm.x86.sse2.pause", VOID)
    elif triple.startswith(("aarch64", "arm64")):
        intrinsic("llvm.aarch64.isb", VOID, I32(15))  # most cores make nothing of a `yield`


def stack_words(count: int, element: Any = I64) -> Pointer:
    """A few elements on the stack."""
    slot = Trace.current.prologue.alloca(element, count)
    return Pointer.at(Value(builder().ptrtoint(slot, I64)), element)
