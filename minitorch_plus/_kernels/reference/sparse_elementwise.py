"""Element-wise functions of which an operand is sparse. Each is known by its op's class name."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ..._core import Array, CooArray, namespace
from ..._core.layout import sparse_coo
from ..._core.strides import broadcasts_to
from ..widening import widened
from .copying import cast, contiguous, copy, copy_into
from .sparse import add_into, balanced, coalesce, gather, to_dense

_SUMS = ("Add", "Sub", "AddScaled")
_LINEAR = ("Mul", "Div", "Neg", "Conj")  # in the sparse operand, so duplicates may stay apart


def map_sparse(name: str, compute: Callable[..., Any], operands: Sequence[Any]) -> Array | CooArray:
    """The result is sparse, unless a dense array is added."""
    if name in _SUMS:
        return _sum(compute, *operands)
    x = next(operand for operand in operands if isinstance(operand, CooArray))
    others = [operand for operand in operands if operand is not x]
    if name == "Mul":
        return _product(x, others[0] if others else x)
    if x is not operands[0] or any(getattr(other, "ndim", 0) for other in operands[1:]):
        raise NotImplementedError(
            f"{name} takes a sparse tensor only as its first operand, with numbers"
        )
    if name not in _LINEAR:
        x = coalesce(x)
        if _on_values(compute, namespace(x.values).zeros(1, x.dtype), *others).any():
            raise NotImplementedError(
                f"{name} does not keep zeros, so it takes no sparse tensor; call to_dense() first"
            )
    return x.with_values(_on_values(compute, x.values, *others))


def map_sparse_into(
    out: Array, name: str, compute: Callable[..., Any], operands: Sequence[Any]
) -> None:
    """``map_sparse`` over its first operand ``out``, which is dense."""
    if name in _SUMS:
        _check_shapes(*operands)
        add_into(out, _as_second_term(compute, operands[1]))
    else:
        copy_into(out, to_dense(map_sparse(name, compute, operands)))  # type: ignore[arg-type]


def _on_values(compute: Callable[..., Any], *operands: Any) -> Array:
    kind = next(operand.dtype for operand in operands if hasattr(operand, "dtype"))
    wide = [widened(operand) if hasattr(operand, "dtype") else operand for operand in operands]
    result = contiguous(compute(*wide))
    rounds = result.dtype == next(w.dtype for w in wide if hasattr(w, "dtype"))
    return cast(result, kind) if rounds else result


def _check_shapes(a: Any, b: Any) -> None:
    shapes = [list(getattr(x, "shape", ())) for x in (a, b)]
    if shapes[0] != shapes[1]:
        raise RuntimeError(f"sparse tensors don't broadcast, but the shapes are {shapes}")
    if isinstance(a, CooArray) and isinstance(b, CooArray) and len(a.indices) != len(b.indices):
        raise RuntimeError(
            f"the operands have {len(a.indices)} and {len(b.indices)} sparse dimensions"
        )


def _as_second_term(compute: Callable[..., Any], b: CooArray) -> CooArray:
    return b.with_values(_on_values(compute, namespace(b.values).zeros((), b.dtype), b.values))


def _sum(compute: Callable[..., Any], a: Any, b: Any) -> Array | CooArray:
    if not isinstance(b, CooArray):
        if a.layout is not sparse_coo and hasattr(b, "shape"):
            _check_shapes(a, b)
            return add_into(_on_values(compute, namespace(b).zeros((), b.dtype), b), a)
        raise RuntimeError("add(sparse, dense) is not supported. Use add(dense, sparse) instead.")
    _check_shapes(a, b)
    b, xp = _as_second_term(compute, b), namespace(b.values)
    if not isinstance(a, CooArray):
        return add_into(copy(xp.asarray(a), b.dtype), b)
    indices, values = (
        xp.concatenate([a.indices, b.indices], 1),
        xp.concatenate([a.values, b.values]),
    )
    return balanced(coalesce(a.replaced(indices=indices, values=values, coalesced=False)))


def _product(x: CooArray, factor: Any) -> CooArray:
    xp = namespace(x.values)
    if isinstance(factor, CooArray):
        _check_shapes(x, factor)
        x, factor = coalesce(x), coalesce(factor)
        marks = factor.with_values(xp.ones(len(factor.values), bool))
        in_both = gather(marks, x.indices)
        x = balanced(
            x.replaced(indices=contiguous(x.indices[:, in_both]), values=x.values[in_both])
        )
        factor = gather(factor, x.indices)
    elif getattr(factor, "ndim", 0):
        if not broadcasts_to(factor.shape, x.shape):
            _check_shapes(x, factor)
        factor = gather(xp.broadcast_to(factor, x.shape), x.indices)
    return x.with_values(_on_values(np.multiply, x.values, factor))
