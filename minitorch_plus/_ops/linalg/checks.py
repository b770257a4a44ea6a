"""Checks on matrices and on how their factorisation went, and the specs that go with both."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, TypeAlias

from ..._core import Array, Shape, Spec, dtypes
from ..._core.strides import broadcast_shape
from ..._dispatch import Batch, Primitive, Tensor, bind
from ..value_check import check_values
from .lin_alg_error import LinAlgError

Matrix: TypeAlias = "Tensor | Spec"
Outs: TypeAlias = "Sequence[Tensor] | None"

SINGULAR = "the input matrix is singular (diagonal element {} of its factor is zero)"


def check_dtype(name: str, A: Matrix, halves_too: bool = False) -> None:
    """Raises unless the dtype is one that can be factorised."""
    if not A.dtype._differentiable:
        raise RuntimeError(f"{name}: Expected a floating point or complex tensor, not {A.dtype}")
    if A.dtype._narrow and not halves_too:
        raise RuntimeError(f"{name}: Low precision dtypes not supported. Got {A.dtype}")


def check_matrix(name: str, A: Matrix, any_dtype: bool = False) -> None:
    """Raises unless the argument is a matrix, or a batch of them."""
    if A.ndim < 2:
        raise RuntimeError(
            f"{name}: The input tensor must have at least 2 dimensions, not shape {list(A.shape)}"
        )
    if not any_dtype:
        check_dtype(name, A)


def check_square(name: str, A: Matrix, any_dtype: bool = False) -> None:
    """Raises unless the argument is a square matrix, or a batch of them."""
    check_matrix(name, A, any_dtype)
    if A.shape[-2] != A.shape[-1]:
        raise RuntimeError(
            f"{name}: A must be batches of square matrices, but they are {A.shape[-2]} by "
            f"{A.shape[-1]} matrices"
        )


def check_system(name: str, A: Matrix, B: Matrix, left: bool = True, square: bool = True) -> Shape:
    """Checks ``AX = B``, or ``XA = B``, and returns the shape of its batch."""
    (check_square if square else check_matrix)(name, A)
    check_matrix(name, B, any_dtype=True)
    if A.dtype is not B.dtype:
        raise RuntimeError(
            f"{name}: Expected A and B to have the same dtype, not {A.dtype} and {B.dtype}"
        )
    side = -2 if left else -1
    if A.shape[side] != B.shape[side]:
        raise RuntimeError(
            f"{name}: Incompatible shapes of A and B for the equation {'AX' if left else 'XA'} = B "
            f"({list(A.shape)} and {list(B.shape)})"
        )
    return broadcast_shape(A.shape[:-2], B.shape[:-2])


def solution_spec(a: Spec, b: Spec) -> Spec:
    """The X of ``AX = B``."""
    return b.like((*broadcast_shape(a.shape[:-2], b.shape[:-2]), a.shape[-1], b.shape[-1]))


def diagonal_shape(a: Spec) -> Shape:
    """One value for each diagonal element of each matrix."""
    return (*a.shape[:-2], min(a.shape[-2:]))


def info_spec(a: Spec) -> Spec:
    """A code for each matrix, which is 0 if all went well."""
    return a.like(a.shape[:-2], dtypes.int32)


def is_vector_case(A: Tensor, B: Tensor) -> bool:
    """Whether the right-hand side is one vector, or one for each matrix."""
    return B.ndim == 1 or B.shape == A.shape[:-1]


def raise_for_info(name: str, info: Array, reason: str = SINGULAR) -> None:
    """Raises for the first matrix whose ``info`` is not 0; ``reason`` has a place for the value."""
    if (codes := info.reshape(-1)).any():
        at = int((codes != 0).argmax())
        which = f"(Batch element {at}): " if info.ndim else ""
        raise LinAlgError(f"{name}: {which}{reason.format(int(codes[at]))}")


def check_info(name: str, info: Tensor, reason: str = SINGULAR) -> None:
    """``raise_for_info`` for a tensor."""
    check_values(raise_for_info, name, info, reason)


def stacked_systems(op: Primitive, batch: Batch) -> Any:
    """``batch`` for an op on two stacks of matrices, with results for each of the first."""
    ndim = max(spec.ndim for spec in batch.specs)
    stacks = [x[(slice(None), *[None] * (ndim + 1 - x.ndim))] for x in batch.wholes()]
    return bind(op, *stacks)
