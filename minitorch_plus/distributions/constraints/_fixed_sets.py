"""The constraints that need no arguments."""

from __future__ import annotations

from ... import linalg
from ..._tensor import Tensor
from ._dependent import Dependent
from ._greater_than import GreaterThan
from ._greater_than_eq import GreaterThanEq
from ._independent import AllOf
from ._integer_greater_than import IntegerGreaterThan
from ._interval import Interval
from ._named import Named

_SLACK = 1e-6


def _is_boolean(x: Tensor) -> Tensor:
    return (x == 0) | (x == 1)


def _is_square(x: Tensor) -> Tensor:
    return x.new_full(x.shape[:-2], x.shape[-1] == x.shape[-2]).bool()


def _is_symmetric(x: Tensor) -> Tensor:
    if x.shape[-1] != x.shape[-2]:
        return _is_square(x)
    return x.isclose(x.mT, atol=_SLACK).flatten(-2).all(-1)


def _is_lower(x: Tensor) -> Tensor:
    return (x.tril() == x).flatten(-2).all(-1)


def _is_definite(x: Tensor) -> Tensor:
    symmetric = _is_symmetric(x)
    return linalg.cholesky_ex(x).info == 0 if symmetric.all() else symmetric


def _is_semidefinite(x: Tensor) -> Tensor:
    symmetric = _is_symmetric(x)
    return (linalg.eigvalsh(x) >= 0).all(-1) if symmetric.all() else symmetric


real: Named = Named("real", lambda x: x == x)
real_vector: AllOf = AllOf(real, 1)
positive: GreaterThan = GreaterThan(0.0)
nonnegative: GreaterThanEq = GreaterThanEq(0.0)
unit_interval: Interval = Interval(0.0, 1.0)
nonnegative_integer: IntegerGreaterThan = IntegerGreaterThan(0)
positive_integer: IntegerGreaterThan = IntegerGreaterThan(1)
dependent: Dependent = Dependent()
boolean: Named = Named("boolean", _is_boolean, 0, True)
one_hot: Named = Named("one_hot", lambda x: _is_boolean(x).all(-1) & (x.sum(-1) == 1), 1, True)
simplex: Named = Named("simplex", lambda x: (x >= 0).all(-1) & ((x.sum(-1) - 1).abs() < _SLACK), 1)
square: Named = Named("square", _is_square, 2)
symmetric: Named = Named("symmetric", _is_symmetric, 2)
lower_triangular: Named = Named("lower_triangular", _is_lower, 2)
lower_cholesky: Named = Named(
    "lower_cholesky", lambda x: _is_lower(x) & (x.diagonal(0, -2, -1) > 0).all(-1), 2
)
positive_definite: Named = Named("positive_definite", _is_definite, 2)
positive_semidefinite: Named = Named("positive_semidefinite", _is_semidefinite, 2)
