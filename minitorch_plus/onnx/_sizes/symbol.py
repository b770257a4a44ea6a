"""The number that ``shape`` holds for a dynamic size, and that arithmetic on one gives."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from ..._core import Symbolic
from .algebra import difference, simplified
from .expression import OPERATIONS, Expression, is_natural
from .guard_log import OPPOSITES, GuardLog, asking_frame, is_ours

_UFUNCS = {np.subtract: operator.sub, np.power: operator.pow, np.remainder: operator.mod} | {
    on_arrays: lambda *args, op=op: apply(op, *args) for op, (_, on_arrays, _) in OPERATIONS.items()
}


def is_number(x: object) -> bool:
    """Whether it is a real number of Python or NumPy, or a symbol."""
    return isinstance(x, int | float | np.integer | np.floating)


def formula_of(x: Any) -> Any:
    if isinstance(x, Symbol):
        return x.expression
    return float(x) if isinstance(x, float | np.floating) else int(x)


def hint_of(x: Any) -> Any:
    return x.hint if isinstance(x, Symbol) else formula_of(x)


def symbol(formula: Any, hint: Any, log: GuardLog) -> Any:
    """What stands for a formula. That is a plain number if the formula is."""
    if type(formula) is not Expression:
        return formula
    return (
        FloatSymbol(formula, float(hint), log) if formula.is_float else Symbol(formula, hint, log)
    )


def apply(op: str, *args: Any) -> Any:
    """One of ``OPERATIONS`` on numbers and symbols. A comparison gives a bool, and a guard."""
    hint = OPERATIONS[op][0](*map(hint_of, args))
    log = next((x.log for x in args if isinstance(x, Symbol)), None)
    if log is None:
        return hint
    formulas = [formula_of(x) for x in args]
    if op in OPPOSITES:
        return log.answer(op, formulas[0], formulas[1], hint)
    return symbol(simplified(op, *formulas), hint, log)


def same(a: Any, b: Any) -> bool:
    """Whether two sizes are equal whatever the inputs. It makes no guard."""
    return bool(difference(formula_of(a), formula_of(b)) == 0)


def _binary(function: Callable[[Any, Any], Any], reflected: bool = False) -> Any:
    def method(self: Symbol, other: Any) -> Any:
        if not is_number(other):
            return NotImplemented
        return function(other, self) if reflected else function(self, other)

    return method


def _with_reflection(function: Callable[[Any, Any], Any]) -> tuple[Any, Any]:
    return _binary(function), _binary(function, reflected=True)


def _operation(op: str) -> Callable[..., Any]:
    return lambda *args: apply(op, *args)


def _power(base: Any, exponent: Any) -> Any:
    if isinstance(base, float) or isinstance(exponent, float) or exponent < 0:
        return apply("pow", base, exponent)
    if type(exponent) is int:
        return base * _power(base, exponent - 1) if exponent else 1
    return round(apply("pow", base, exponent))


class Symbol(Symbolic):
    """It passes for an int, but is none, so Python can't read its value without its knowledge.

    Attributes:
        hint: Its value in this trace, by which comparisons are decided.
    """

    __slots__ = ("expression", "hint", "log")

    def __init__(self, expression: Expression, hint: Any, log: GuardLog) -> None:
        self.expression, self.hint, self.log = expression, hint, log

    __class__: Any = property(lambda self: type(self.hint))  # for `isinstance`
    real, imag = property(lambda self: self), 0

    __add__, __radd__ = _with_reflection(_operation("add"))
    __sub__, __rsub__ = _with_reflection(lambda a, b: a + -1 * b)
    __mul__, __rmul__ = _with_reflection(_operation("mul"))
    __truediv__, __rtruediv__ = _with_reflection(_operation("truediv"))
    __floordiv__, __rfloordiv__ = _with_reflection(_operation("floordiv"))
    __mod__, __rmod__ = _with_reflection(lambda a, b: a - a // b * b)
    __divmod__, __rdivmod__ = _with_reflection(lambda a, b: (a // b, a % b))
    __pow__, __rpow__ = _with_reflection(_power)
    __lshift__, __rlshift__ = _with_reflection(lambda a, b: a * 2**b)
    __rshift__, __rrshift__ = _with_reflection(lambda a, b: a // 2**b)
    __and__ = __rand__ = _binary(lambda a, b: a % 2 if same(b, 1) else int(a) & int(b))
    __eq__, __ne__, __lt__, __le__, __gt__, __ge__ = (_binary(_operation(op)) for op in OPPOSITES)

    def __bool__(self) -> bool:
        return bool(self != 0)

    def __pos__(self) -> Any:
        return self

    def __neg__(self) -> Any:
        return -1 * self

    def __abs__(self) -> Any:
        return apply("max", self, -self)

    def __floor__(self) -> Any:
        return apply("floor", self)

    def __ceil__(self) -> Any:
        return apply("ceil", self)

    def __trunc__(self) -> Any:
        if is_natural(self.expression) or not self.expression.is_float:
            return apply("floor", self)
        return apply("floor", apply("max", self, 0.0)) + apply("ceil", apply("min", self, 0.0))

    def __round__(self, digits: int | None = None) -> Any:
        return apply("round", self) if digits is None else round(self._fixed(), digits)

    def __array_ufunc__(self, ufunc: Any, method: str, *args: Any, **named: Any) -> Any:
        if ufunc in _UFUNCS and method == "__call__" and all(map(is_number, args)) and not named:
            return _UFUNCS[ufunc](*args)
        fixed = [x._fixed() if isinstance(x, Symbol) else x for x in args]
        return getattr(ufunc, method)(*fixed, **named)

    def _fixed(self) -> Any:
        """Its value, for code that can't take a symbol."""
        self.log.answer("eq", self.expression, self.hint, True, fixes=True)
        return self.hint

    def __index__(self) -> int:
        return operator.index(self._fixed())

    def __int__(self) -> int:
        return int(self._fixed())

    def __float__(self) -> float:
        return float(self._fixed())

    def __hash__(self) -> int:
        # Our caches must tell it from its value. The model's tables must find that value.
        return hash((self.expression, self.log) if is_ours(asking_frame()) else self._fixed())

    def __deepcopy__(self, memo: object) -> Symbol:
        return self

    def __repr__(self) -> str:
        return repr(self.hint)

    def __format__(self, spec: str) -> str:
        return format(self.hint, spec)


# Plans tell numbers apart by their types.
FloatSymbol = type("FloatSymbol", (Symbol,), {"__slots__": ()})
