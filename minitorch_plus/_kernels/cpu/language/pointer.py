"""Memory, as a kernel sees it."""

from __future__ import annotations

import copy
from typing import Any

from llvmlite import ir

from .control import lanes, when
from .trace import F32, I32, I64, POINTER, VOID, Trace, builder, intrinsic, suffix
from .value import Operand, Value, constant, minimum
from .variable import Variable
from .vectors import splat, width

STREAM_AHEAD = 512  # elements


class Pointer:
    """The address of an array's elements. Nothing checks an index: the launching code must.

    ``p[i]`` is one element, ``p.load(i)`` the vector that starts there, and ``p + i`` moves on.
    Lanes outside a ``mask`` are not touched, and read as zero. No address need be aligned.

    Attributes:
        element: The type in memory.
        number: The type that is read and written.
    """

    def __init__(self, address: Any, element: Any) -> None:
        self.ir, self.element, self.number = address, element, element

    def _moved(self, address: Any) -> Pointer:
        moved = copy.copy(self)
        moved.ir = address
        return moved

    def _from_memory(self, stored: Any) -> Value:
        return Value(stored)

    def _to_memory(self, value: Operand) -> Value:
        return constant(value, self.element)

    @classmethod
    def at(cls, address: Operand, element: Any) -> Pointer:
        """The pointer for an address held as an integer."""
        return cls(builder().inttoptr(constant(address).ir, POINTER), element)

    @property
    def address(self) -> Value:
        return Value(builder().ptrtoint(self.ir, I64))

    @property
    def exists(self) -> Value:
        """False if the kernel was given None."""
        return self.address.differs(0)

    def __add__(self, offset: Operand) -> Pointer:
        index = constant(offset, I64).ir
        return self._moved(builder().gep(self.ir, [index], source_etype=self.element))

    def of(self, element: Any) -> Pointer:
        """The same address, for elements of another type."""
        return Pointer(self.ir, element)

    def unless(self, condition: Value, other: Pointer) -> Pointer:
        """``other`` if the condition holds, else this one. They must hold one type."""
        return self._moved(builder().select(condition.ir, other.ir, self.ir))

    def __getitem__(self, index: Operand) -> Value:
        return self._from_memory(builder().load((self + index).ir, typ=self.element, align=1))

    def __setitem__(self, index: Operand, value: Operand) -> None:
        builder().store(self._to_memory(value).ir, (self + index).ir, align=1)

    def load(self, index: Operand, mask: Value | None = None) -> Value:
        kind, at = ir.VectorType(self.element, width()), (self + index).ir
        if mask is None:
            return self._from_memory(builder().load(at, typ=kind, align=1))
        name = f"llvm.masked.load.{suffix(kind)}.p0"
        return self._from_memory(intrinsic(name, kind, at, I32(1), mask.ir, kind(None)))

    def stream(self, index: Operand, mask: Value | None = None) -> Value:
        """``load``, from a long array that is read in order. The hardware stops at each page."""
        self.prefetch(index + STREAM_AHEAD)
        return self.load(index, mask)

    def load_or_zero(self, index: Operand, mask: Value | None = None) -> Value:
        """``load`` from an array that may be None. An empty mask would do, but is very slow."""
        vector = Variable(splat(0, self.number))
        with when(self.exists):
            vector.value = self.load(index, mask)
        return vector.value

    def store(self, index: Operand, vector: Operand, mask: Value | None = None) -> None:
        value, at = self._to_memory(vector), (self + index).ir
        value = value if value.is_vector else splat(value)
        if mask is None:
            builder().store(value.ir, at, align=1)
        else:
            name = f"llvm.masked.store.{suffix(value.type)}.p0"
            intrinsic(name, VOID, value.ir, at, I32(1), mask.ir)

    def clear(self, count: Operand) -> None:
        """Sets so many elements to zero."""
        for at, mask in lanes(count):
            self.store(at, 0.0, mask)

    def gather(self, index: Operand, stride: Operand, count: Value | None = None) -> Value:
        """The elements ``stride`` apart. Lanes from ``count`` on repeat the last one."""
        vector = ir.Constant(ir.VectorType(self.number, width()), ir.Undefined)
        for lane, step in enumerate(_lane_steps(count)):
            vector = builder().insert_element(vector, self[step * stride + index].ir, I32(lane))
        return Value(vector)

    def scatter(
        self, index: Operand, stride: Operand, vector: Value, count: Value | None = None
    ) -> None:
        """Stores the first ``count`` lanes ``stride`` apart."""
        # From the last lane down, so that the spare ones are overwritten.
        for lane, step in reversed(list(enumerate(_lane_steps(count)))):
            self[step * stride + index] = Value(builder().extract_element(vector.ir, I32(lane)))

    def prefetch(self, index: Operand, keep: bool = True) -> None:
        """Asks for an element to be brought into the cache, or through it. Any address is safe."""
        intrinsic("llvm.prefetch.p0", VOID, (self + index).ir, I32(0), I32(3 * keep), I32(1))


def _lane_steps(count: Value | None) -> list[Value]:
    return [constant(n) if count is None else minimum(n, count - 1) for n in range(width())]


def scratch(element: Any = F32) -> Pointer:
    """``host.SCRATCH_BYTES`` of memory that this task may use as it likes."""
    return Pointer(Trace.current.scratch, element)
