"""Reads and checks the arguments that many ops share."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from typing import Any, TypeAlias, cast

import numpy as np

from .._core import Number, Shape, Symbolic, state
from .._core.arrays import MAX_DIMS
from .._core.dtype import INTEGER, dtype
from .._core.dtypes import bool_
from .._dispatch import Tensor, is_tensor, require_tensor
from .._transforms.forward.forward import Forward

Operand: TypeAlias = "Tensor | Number"
Dims: TypeAlias = int | Sequence[int] | None
Sizes: TypeAlias = int | Sequence[int]


def tensor_arguments(given: Sequence[Any], function: str) -> Sequence[Tensor]:
    """The tensors of ``f(a, b)`` or ``f([a, b])``, from the tuple of ``*args``."""
    if len(given) == 1 and isinstance(given[0], tuple | list):
        given = given[0]
    for item in given:
        require_tensor(item, function, "tensors")
    return given


def as_int(value: Any, name: str = "size") -> int:
    """A Python int from any integer, such as NumPy's or a one-element tensor."""
    try:
        return operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be an int, not {value!r}") from None


def as_number(value: Any, name: str = "value") -> Number:
    """A Python number from one of Python's, NumPy's, or a 0-d tensor with no gradient."""
    if type(value) in (float, int, bool, complex):
        return cast(Number, value)
    if isinstance(value, np.number | np.bool_):
        return cast(Number, value.item())
    if is_tensor(value) and not value._spec.ndim:
        return cast(Number, _constant(value, name).item())
    if isinstance(value, Symbolic):
        return cast(Number, value)
    for kind in (int, float, complex):
        if isinstance(value, kind):
            return kind(cast(Any, value))
    raise TypeError(f"{name} must be a Number, not {type(value).__name__}")


def as_float(value: Any) -> float:
    """``float`` for a setting, which takes no part in derivatives."""
    if type(value) is float:
        return value
    if isinstance(value, Symbolic):
        return cast(float, value) * 1.0
    return float(_constant(value, "a setting") if is_tensor(value) else value)


def _constant(value: Tensor, name: str) -> Tensor:
    has_tangent = any(level.tangent(value) is not None for level in Forward.active())
    if has_tangent or (state.grad_enabled and value.requires_grad):
        raise TypeError(f"{name} must be a Number, and would get no gradient; detach() it")
    return value


def int_tuple(given: Sequence[Any], name: str = "size") -> Shape:
    """The ints of ``f(2, 3)`` or ``f((2, 3))``, from the tuple of ``*args``."""
    if len(given) == 1 and isinstance(given[0], (tuple, list, range)):
        given = given[0]
    try:
        return tuple(map(operator.index, given))
    except TypeError:
        raise TypeError(f"{name} must be a sequence of ints, not {list(given)}") from None


def new_shape(given: Sequence[Any]) -> Shape:
    """Like ``int_tuple``, for the shape of a tensor about to be made."""
    shape = int_tuple(given)
    if min(shape, default=0) < 0:
        raise RuntimeError(f"Trying to create tensor with negative dimension: {list(shape)}")
    if len(shape) > MAX_DIMS:
        raise RuntimeError(f"only tensors with up to {MAX_DIMS} dims work, not {len(shape)}")
    return shape


def wrap_dim(dim: int, ndim: int) -> int:
    """The dimension counted from the front. A 0-d tensor accepts 0 and -1."""
    if type(dim) is not int:
        dim = as_int(dim, "dim")
    if 0 <= dim < ndim:
        return dim
    count = ndim or 1
    if not -count <= dim < count:
        raise IndexError(
            f"Dimension out of range (expected to be in range of [{-count}, {count - 1}], "
            f"but got {dim})"
        )
    return dim % count


def wrap_dims(dims: Sizes, ndim: int) -> Shape:
    """``wrap_dim`` for one or several distinct dimensions, in the order given."""
    wrapped = tuple([wrap_dim(dim, ndim) for dim in int_tuple((dims,), "dim")])
    if len(set(wrapped)) != len(wrapped):
        raise RuntimeError(f"a dim appears multiple times in the list of dims {dims}")
    return wrapped


def reduced_axes(dims: Dims, ndim: int) -> Shape:
    """The sorted NumPy axes of a reduction: all of them for None or an empty list."""
    if type(dims) is int and -ndim <= dims < ndim:
        return (dims % ndim,)
    wrapped = () if dims is None else wrap_dims(dims, ndim)
    return tuple(sorted(wrapped)) if wrapped and ndim else tuple(range(ndim))


def wrap_around(value: Number, kind: dtype) -> Number:
    """An integer reduced to the range of an integer dtype, as a cast in C would."""
    if kind._category != INTEGER or not isinstance(value, int) or isinstance(value, Symbolic):
        return value
    if not -(1 << 63) <= value < 1 << 64:
        raise OverflowError(f"{value} does not fit in 64 bits")
    modulus = 1 << 8 * kind.itemsize
    lowest = -modulus // 2 if kind.is_signed else 0
    return (value - lowest) % modulus + lowest


def fill_number(value: Any, kind: dtype) -> Number:
    """A number as an element of a dtype; an error if it doesn't fit."""
    number: Any = as_number(value)
    if isinstance(number, Symbolic):
        return cast(Number, number)
    if kind is bool_:
        return bool(number)
    fits = kind.is_complex or not isinstance(number, complex) or number.imag == 0
    if not kind.is_complex:
        number = number.real
    if kind._category == INTEGER:
        limits = np.iinfo(kind._numpy)
        lowest = limits.min if kind.is_signed or isinstance(number, float) else -limits.max
        fits = fits and lowest <= number <= limits.max
        number = wrap_around(int(number), kind) if fits else number
    elif kind._name in _LARGEST:
        fits = fits and not _LARGEST[kind._name] < abs(number) < np.inf
    if not fits:
        raise RuntimeError(f"value {value} cannot be converted to type {kind} without overflow")
    return cast(Number, number)


_LARGEST = {
    "float16": 65504.0,
    "bfloat16": (2 - 2**-7) * 2.0**127,
    "float32": float(np.finfo(np.float32).max),
}
