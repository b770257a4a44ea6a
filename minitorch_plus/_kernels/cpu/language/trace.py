"""The LLVM function that is being recorded."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from llvmlite import ir

BOOL, I8, I16, I32, I64 = (ir.IntType(bits) for bits in (1, 8, 16, 32, 64))
F32, F64, VOID, POINTER = ir.FloatType(), ir.DoubleType(), ir.VoidType(), ir.PointerType()


class Trace:
    """A context in which the language's operations append instructions to one function.

    The compiler holds a lock, so there is only one at a time.
    """

    current: Trace

    def __init__(self, module: Any, name: str, result: Any, parameters: Sequence[Any]) -> None:
        self.module = module
        self.function = ir.Function(module, ir.FunctionType(result, parameters), name)
        self.prologue = ir.IRBuilder(self.function.append_basic_block())  # where variables live
        self.body = self.function.append_basic_block()
        self.builder = ir.IRBuilder(self.body)
        self.scratch: Any = None

    def __enter__(self) -> Trace:
        Trace.current = self
        return self

    def __exit__(self, *exception: object) -> None:
        self.prologue.branch(self.body)
        if not self.builder.block.is_terminated:
            self.builder.ret_void()


def builder() -> Any:
    """Where the next instruction goes."""
    return Trace.current.builder


def intrinsic(name: str, result: Any, *arguments: Any) -> Any:
    """Calls one of LLVM's built-in functions."""
    module = Trace.current.module
    if name not in module.globals:
        ir.Function(module, ir.FunctionType(result, [a.type for a in arguments]), name)
    return builder().call(module.globals[name], arguments)


def element_of(kind: Any) -> Any:
    """The type of one lane of a vector; a scalar type is its own."""
    return kind.element if isinstance(kind, ir.VectorType) else kind


def shaped_like(kind: Any, element: Any) -> Any:
    """``element``, as a vector if ``kind`` is one."""
    return ir.VectorType(element, kind.count) if isinstance(kind, ir.VectorType) else element


def suffix(kind: Any) -> str:
    """How a type is spelt in the name of an intrinsic, such as ``v8f32``."""
    count = f"v{kind.count}" if isinstance(kind, ir.VectorType) else ""
    return count + str(element_of(kind).intrinsic_name)
