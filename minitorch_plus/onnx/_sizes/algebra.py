"""Simplifies formulas of ints, so that ``B * T * 8 // T`` is seen to be ``8 * B``.

A sum is kept as its terms in a fixed order, and a product as its factors, which may be sums.
"""

from __future__ import annotations

import math
from collections import Counter
from functools import lru_cache, partial, reduce
from typing import Any

from .expression import OPERATIONS, Expression, Formula, is_float, is_natural

# The coefficient of each product. That of the product 1 is the constant.
Terms = dict[Any, int]


@lru_cache(maxsize=4096, typed=True)
def simplified(op: str, *args: Any) -> Any:
    """The operation on these formulas."""
    if not any(type(x) is Expression for x in args):
        return OPERATIONS[op][0](*args)
    if op in ("floor", "ceil", "round"):
        return _rounded(op, *args)
    if op in _ON_INTS and not any(map(is_float, args)):
        return _ON_INTS[op](*args)
    if op == "floordiv":
        return simplified("mul", simplified("floor", simplified("truediv", *args)), 1.0)
    return Expression(op, *args)


def difference(a: Formula, b: Formula) -> Any:
    return simplified("add", a, simplified("mul", -1, b))


def _terms(x: Any) -> Terms:
    if type(x) is not Expression:
        return {1: x}
    if x.op == "add":
        return _terms(x.args[0]) | _terms(x.args[1])
    return {x.args[1]: x.args[0]} if x.op == "mul" and type(x.args[0]) is int else {x: 1}


def _from_terms(terms: Terms) -> Any:
    products = sorted([x for x in terms if x != 1 and terms[x]], key=lambda x: x.serial)
    parts: list[Any] = [x if terms[x] == 1 else Expression("mul", terms[x], x) for x in products]
    parts += [terms[1]] if terms.get(1) else []
    return reduce(partial(Expression, "add"), parts) if parts else 0


def _factors(x: Any) -> tuple[int, Counter[Expression]]:
    """A coefficient, and the power of each other factor."""
    terms = _terms(x)
    if len(terms) > 1:
        common = math.gcd(*terms.values())
        return common, Counter([_from_terms({key: n // common for key, n in terms.items()})])
    ((product, coefficient),) = terms.items()
    found: Counter[Expression] = Counter()
    while product != 1:
        product, last = product.args if product.op == "mul" else (1, product)
        found[last] += 1
    return coefficient, found


def _from_factors(coefficient: int, factors: Counter[Expression]) -> Any:
    ordered = sorted(factors.elements(), key=lambda x: x.serial)
    product = reduce(partial(Expression, "mul"), ordered) if ordered else 1
    return _from_terms({key: n * coefficient for key, n in _terms(product).items()})


def _add(a: Any, b: Any) -> Any:
    left, right = _terms(a), _terms(b)
    return _from_terms({key: left.get(key, 0) + right.get(key, 0) for key in left | right})


def _mul(a: Any, b: Any) -> Any:
    (m, left), (n, right) = _factors(a), _factors(b)
    return _from_factors(m * n, left + right)


def _floordiv(a: Any, b: Any) -> Any:
    (m, above), (n, below) = _factors(a), _factors(b)
    common, shared = math.gcd(m, n) * (-1 if n < 0 else 1), above & below
    a, b = _from_factors(m // common, above - shared), _from_factors(n // common, below - shared)
    if type(b) is not int:
        return Expression("floordiv", a, b) if a != 0 else 0
    terms = _terms(a)
    whole = {key: n // b for key, n in terms.items() if key == 1 or not n % b}
    rest = _from_terms({key: n - whole.get(key, 0) * b for key, n in terms.items()})
    return _add(_from_terms(whole), Expression("floordiv", rest, b) if type(rest) is not int else 0)


def _extreme(op: str, a: Any, b: Any) -> Any:
    for low, high in ((a, b), (b, a)):
        gap = difference(high, low)
        is_part = getattr(low, "op", 0) == "min" and high in low.args
        if is_natural(gap) or is_part:
            return low if op == "min" else high
    return Expression(op, a, b)


def _rounded(op: str, x: Expression) -> Any:
    if not x.is_float:
        return x
    a, b = x.args if x.op in ("mul", "truediv") else (x, x)
    a, b = (b, a) if x.op == "mul" and is_float(a) else (a, b)
    b = int(b) if type(b) is float and b.is_integer() else b
    if is_float(a) or is_float(b) or (op, x.op) == ("round", "truediv"):
        return Expression(op, x)
    if x.op == "mul":
        return _mul(a, b)
    if op == "floor":
        return _floordiv(a, b)
    return _floordiv(_add(a, _add(b, -1)), b) if is_natural(b) else Expression(op, x)


_ON_INTS: dict[str, Any] = {
    "add": _add,
    "mul": _mul,
    "floordiv": _floordiv,
    "min": partial(_extreme, "min"),
    "max": partial(_extreme, "max"),
}
