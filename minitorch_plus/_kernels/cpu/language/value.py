"""Numbers and vectors of a kernel, with Python's operators."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar

from llvmlite import ir

from .trace import BOOL, F32, F64, I32, I64, builder, element_of, intrinsic, shaped_like, suffix

Operand: TypeAlias = "Value | int | float"
Size = TypeVar("Size", int, "Value")  # for arithmetic that both a kernel and its launcher do


def _arithmetic(
    on_ints: str, on_floats: str = "", flip: bool = False
) -> Callable[[Value, Operand], Value]:
    def method(self: Value, other: Operand) -> Value:
        a, b = unify(other, self) if flip else unify(self, other)
        if a.is_float:  # "contract" lets a product and a sum become one fused instruction
            return Value(getattr(builder(), on_floats)(a.ir, b.ir, flags=("contract",)))
        return Value(getattr(builder(), on_ints)(a.ir, b.ir))

    return method


def _comparison(symbol: str) -> Callable[[Value, Operand], Value]:
    def method(self: Value, other: Operand) -> Value:
        a, b = unify(self, other)
        on_floats = builder().fcmp_unordered if symbol == "!=" else builder().fcmp_ordered
        return Value((on_floats if a.is_float else builder().icmp_signed)(symbol, a.ir, b.ir))

    return method


class Value:
    """A number, or a vector of them, that is known only when the kernel runs.

    A scalar that meets a vector fills every lane, and an integer that meets a float is converted.
    ``//`` and ``%`` are for operands that aren't negative, and ``>>`` shifts zeros in.
    """

    def __init__(self, instruction: Any) -> None:
        self.ir = instruction
        self.type = instruction.type
        self.is_vector = isinstance(self.type, ir.VectorType)
        self.is_float = element_of(self.type) in (F32, F64)

    __add__ = __radd__ = _arithmetic("add", "fadd")
    __mul__ = __rmul__ = _arithmetic("mul", "fmul")
    __sub__ = _arithmetic("sub", "fsub")
    __rsub__ = _arithmetic("sub", "fsub", flip=True)
    __truediv__ = _arithmetic("", "fdiv")
    __rtruediv__ = _arithmetic("", "fdiv", flip=True)
    __floordiv__ = _arithmetic("udiv")
    __mod__ = _arithmetic("urem")
    __and__ = _arithmetic("and_")
    __or__ = _arithmetic("or_")
    __xor__ = _arithmetic("xor")
    __lshift__ = _arithmetic("shl")
    __rshift__ = _arithmetic("lshr")
    __lt__ = _comparison("<")
    __le__ = _comparison("<=")
    __gt__ = _comparison(">")
    __ge__ = _comparison(">=")
    equals = _comparison("==")
    differs = _comparison("!=")

    def __neg__(self) -> Value:
        return Value(builder().fneg(self.ir)) if self.is_float else 0 - self

    def __invert__(self) -> Value:
        return self ^ -1

    def __abs__(self) -> Value:
        return self.apply("fabs")

    def __bool__(self) -> bool:
        raise TypeError("this is known only when the kernel runs: use `when` or `select`")

    def is_nan(self) -> Value:
        return self.differs(self)

    def apply(self, name: str, *others: Value) -> Value:
        """One of LLVM's functions from floats to floats, such as ``sqrt``."""
        operands = [value.ir for value in (self, *others)]
        return Value(intrinsic(f"llvm.{name}.{suffix(self.type)}", self.type, *operands))

    def to(self, element: Any) -> Value:
        """The same number in another type. Booleans and bytes count as unsigned."""
        source, kind = element_of(self.type), shaped_like(self.type, element)
        if source == element:
            return self
        unsigned = not self.is_float and source.width <= 8
        if element in (F32, F64):
            widen = "fpext" if element == F64 else "fptrunc"
            name = widen if self.is_float else "uitofp" if unsigned else "sitofp"
        elif self.is_float:
            name = "fptosi"
        else:
            name = "trunc" if source.width > element.width else "zext" if unsigned else "sext"
        return Value(getattr(builder(), name)(self.ir, kind))

    def bits_as(self, element: Any) -> Value:
        """The same bits in another type."""
        return Value(builder().bitcast(self.ir, shaped_like(self.type, element)))

    def spread(self, count: int) -> Value:
        """A scalar in each of ``count`` lanes."""
        undefined = ir.Constant(ir.VectorType(self.type, count), ir.Undefined)
        first = builder().insert_element(undefined, self.ir, I32(0))
        return Value(builder().shuffle_vector(first, undefined, ir.VectorType(I32, count)(None)))


def constant(number: Operand, element: Any = None) -> Value:
    """A Python number as a value: int64 or float32, unless told otherwise."""
    if isinstance(number, Value):
        return number if element is None else number.to(element)
    element = element or (
        F32 if isinstance(number, float) else BOOL if type(number) is bool else I64
    )
    return Value(element(float(number) if element in (F32, F64) else _signed(int(number), element)))


def _signed(number: int, element: Any) -> int:
    return number - (1 << element.width) if number >> (element.width - 1) == 1 else number


def unify(a: Operand, b: Operand) -> tuple[Value, Value]:
    """Two operands in one type. Floats win over integers, then vectors over scalars."""
    known = [x for x in (a, b) if isinstance(x, Value)]
    if not known or any(isinstance(x, float) for x in (a, b)):
        known.append(constant(a if isinstance(a, float) else b))
    element = element_of(max(known, key=lambda x: (x.is_float, x.is_vector)).type)
    left, right = constant(a, element), constant(b, element)
    if left.is_vector == right.is_vector:
        return left, right
    if left.is_vector:
        return left, right.spread(left.type.count)
    return left.spread(right.type.count), right


def select(condition: Value, yes: Operand, no: Operand) -> Value:
    """``yes`` where the condition holds, else ``no``; both are computed."""
    a, b = unify(yes, no)
    if condition.is_vector and not a.is_vector:
        a, b = a.spread(condition.type.count), b.spread(condition.type.count)
    return Value(builder().select(condition.ir, a.ir, b.ir))


def minimum(a: Operand, b: Operand) -> Value:
    """The smaller. A NaN in ``a`` is passed on."""
    a, b = unify(a, b)
    return select(b < a, b, a)


def maximum(a: Operand, b: Operand) -> Value:
    """The larger. A NaN in ``a`` is passed on."""
    a, b = unify(a, b)
    return select(b > a, b, a)
