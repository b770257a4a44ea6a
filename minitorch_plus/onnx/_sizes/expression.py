"""A formula in the dynamic sizes."""

from __future__ import annotations

import itertools
import math
import operator
from collections.abc import Callable
from typing import Any, TypeAlias
from weakref import WeakValueDictionary

import numpy as np

Formula: TypeAlias = "Expression | int | float"

# For each operation: what it is on Python's numbers, on NumPy's arrays, and in print.
OPERATIONS: dict[str, tuple[Callable[..., Any], Callable[..., Any], str]] = {
    "add": (operator.add, np.add, "{} + {}"),
    "mul": (operator.mul, np.multiply, "{}*{}"),
    "truediv": (operator.truediv, np.true_divide, "{}/{}"),
    "floordiv": (operator.floordiv, np.floor_divide, "{}//{}"),
    "pow": (operator.pow, np.float_power, "{}**{}"),
    "min": (min, np.minimum, "min({}, {})"),
    "max": (max, np.maximum, "max({}, {})"),
    "round": (round, np.rint, "round({})"),
    "eq": (operator.eq, np.equal, "{} == {}"),
    "ne": (operator.ne, np.not_equal, "{} != {}"),
    "lt": (operator.lt, np.less, "{} < {}"),
    "le": (operator.le, np.less_equal, "{} <= {}"),
    "gt": (operator.gt, np.greater, "{} > {}"),
    "ge": (operator.ge, np.greater_equal, "{} >= {}"),
}
OPERATIONS |= {
    name: (getattr(math, name), getattr(np, name), name + "({})")
    for name in "floor ceil sqrt exp log sin cos tanh".split()
}
_TO_FLOAT = "truediv pow sqrt exp log sin cos tanh float_value".split()
_KEEP_FLOATS = "add mul min max".split()
_KEEP_SIGNS = "add mul truediv floordiv pow min round floor ceil sqrt".split()

_existing: WeakValueDictionary[object, Expression] = WeakValueDictionary()
_serials = itertools.count()


class Expression:
    """An operation on numbers and other expressions. Equal ones are the same object.

    The leaves are ``dim``, a declared size, which has its name as its argument; and ``count``,
    ``int_value`` and ``float_value``, which have the serial of the node that computes them.

    Attributes:
        dims: The names of the declared sizes in it.
        reads_values: It depends on what the inputs hold, and not only on their sizes.
        natural: It is known not to be negative.
    """

    op: str
    args: tuple[Any, ...]
    serial: int
    is_float: bool
    dims: frozenset[str]
    reads_values: bool
    natural: bool

    def __new__(cls, op: str, *args: Any) -> Expression:
        key = op, args, tuple(map(type, args))
        if (found := _existing.get(key)) is not None:
            return found
        self = _existing[key] = super().__new__(cls)
        self.op, self.args, self.serial = op, args, next(_serials)
        self.is_float = op in _TO_FLOAT or (op in _KEEP_FLOATS and any(map(is_float, args)))
        if op in OPERATIONS:
            parts = [x for x in args if type(x) is Expression]
            self.dims = frozenset().union(*[x.dims for x in parts])
            self.reads_values = any(x.reads_values for x in parts)
            signs = [is_natural(x) for x in args]
            self.natural = any(signs) if op == "max" else op in _KEEP_SIGNS and all(signs)
        else:
            self.dims = frozenset(args if op == "dim" else ())
            self.reads_values, self.natural = op != "dim", op in ("dim", "count")
        return self

    def evaluate(self, known: dict[Expression, Any]) -> Any:
        """Its values, given an array for each ``dim``. Those of its parts are added to these."""
        if self not in known:
            args = [x.evaluate(known) if type(x) is Expression else float(x) for x in self.args]
            with np.errstate(all="ignore"):
                known[self] = OPERATIONS[self.op][1](*args)
        return known[self]

    def text(self, depth: int = 5) -> str:
        """How it reads, with ``...`` for what lies deeper than ``depth``."""
        if self.op not in OPERATIONS:
            return str(self.args[0]) if self.op == "dim" else self.op
        if not depth:
            return "..."
        form, parts = OPERATIONS[self.op][2], []
        for x in self.args:
            part = x.text(depth - 1) if type(x) is Expression else str(x)
            is_infix = type(x) is Expression and x.op in ("add", "mul", "truediv", "floordiv")
            binds_tightly = " " not in form and "(" not in form
            parts.append(f"({part})" if is_infix and binds_tightly else part)
        return form.format(*parts).replace("+ -", "- ")


def is_float(formula: Formula) -> bool:
    return formula.is_float if isinstance(formula, Expression) else type(formula) is float


def is_natural(formula: Formula) -> bool:
    return formula.natural if isinstance(formula, Expression) else formula >= 0
