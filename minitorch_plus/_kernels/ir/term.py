"""A stand-in for an array, which writes down what is done to it."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin

from ..._core import Array
from .formula import OPERATIONS
from .tape import Tape

DTYPES = ("bool", "uint8", "int16", "int32", "int64", "float32", "float64")
BOOL = np.dtype(bool)
_WEAK = (int, float)  # these take the dtype of the array that they meet


class Term(NDArrayOperatorsMixin):
    """It follows NumPy's rules for dtypes. What a formula can't do raises ``TypeError``.

    Attributes:
        dtype: A NumPy dtype; or ``float``, for a changing number.
        place: Which operand or changing number it is.
        line: The step that gives its value now. Writing in place changes that.
    """

    def __init__(self, tape: Tape, dtype: Any, line: int | None, place: int = -1) -> None:
        self.tape, self.dtype, self.line, self.place = tape, dtype, line, place
        self.written = False

    def line_of(self, value: Any, dtype: Any) -> int:
        """The step that gives a term or a number in a dtype."""
        if not isinstance(value, Term):
            return self.tape.number(value, dtype)
        if value.dtype is float:
            return self.tape.step("changing", dtype, value.place)
        if value.line is None:
            value.line = self.tape.step("load", value.dtype, value.place)
        if value.dtype == dtype:
            return value.line
        if value.dtype.kind == "f" and dtype.kind in "iu":
            raise TypeError("targets differ on floats that an integer can't hold")
        return self.tape.step("cast", dtype, value.line)

    def apply(self, name: str, inputs: Any, dtypes: Any, result: Any) -> Term:
        if result.name not in DTYPES:
            raise TypeError(f"no target computes in {result}")
        lines = map(self.line_of, inputs, dtypes)
        return Term(self.tape, result, self.tape.step(name, result, *lines))

    def astype(self, dtype: Any) -> Term:
        return self.apply("cast", [self], [np.dtype(dtype)], np.dtype(dtype))

    def sum(self, axis: int, keepdims: bool) -> Term:
        return self._along_row("sum", axis, keepdims)

    def max(self, axis: int, keepdims: bool) -> Term:
        return self._along_row("max", axis, keepdims)

    def min(self, axis: int, keepdims: bool) -> Term:
        return self._along_row("min", axis, keepdims)

    def _along_row(self, name: str, axis: int, keepdims: bool) -> Term:
        if axis != -1 or not keepdims or self.dtype.kind != "f":
            raise TypeError("a formula reduces only floats, along the last axis, which it keeps")
        return self.apply(name, [self], [self.dtype], self.dtype)

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, out: Any = ()) -> Any:
        kinds = [type(x) if type(x) in _WEAK else getattr(x, "dtype", BOOL) for x in inputs]
        *dtypes, result = ufunc.resolve_dtypes((*kinds, None))
        allowed = OPERATIONS.get(ufunc.__name__, "")
        if method != "__call__" or not any(isinstance(kind, np.dtype) for kind in kinds):
            return NotImplemented
        if any(dtype.kind not in allowed or dtype != dtypes[0] for dtype in dtypes):
            return NotImplemented
        found = self.apply(ufunc.__name__, inputs, dtypes, result)
        for target in out:
            target[...] = found
        return out[0] if out else found

    def __array_function__(self, function: Any, types: Any, args: Any, kwargs: Any) -> Any:
        if function is not np.where or len(args) != 3:
            return NotImplemented
        kinds = [getattr(x, "dtype", x) for x in args[1:]]
        dtype = np.result_type(*[0.0 if kind is float else kind for kind in kinds])
        return self.apply("where", args, [BOOL, dtype, dtype], dtype)

    def __setitem__(self, index: Any, value: Any) -> None:
        if index is not ...:
            raise TypeError("a term is written whole")
        self.line, self.written = self.line_of(value, self.dtype), True

    def __array__(self, *args: Any, **kwargs: Any) -> Any:
        raise TypeError("a term has no values")

    __bool__ = __float__ = __array__


def elementary(function: Callable[[Array], Array]) -> Callable[[Array], Array]:
    """Marks the reference for one of ``OPERATIONS`` that NumPy lacks."""

    @functools.wraps(function)
    def call(x: Any) -> Any:
        is_term = isinstance(x, Term)
        return x.apply(function.__name__, [x], [x.dtype], x.dtype) if is_term else function(x)

    return call


def accumulate(total: Any, x: Any) -> None:
    """Writes the sum of all the rows of ``x`` over the vector ``total``."""
    if isinstance(total, Term):
        total.tape.step("accumulate", total.dtype, total.line_of(x, total.dtype), total.place)
    else:
        total[...] = x.sum(tuple(range(x.ndim - 1)), np.float64)
