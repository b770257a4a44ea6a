"""Sets of valid values, for parameters and for samples."""

# Each class is here under the name that PyTorch's pickles give it.
from ._any_component import AnyComponent as MixtureSameFamilyConstraint
from ._boolean import Boolean as _Boolean
from ._cat import Cat as _Cat
from ._constraint import Constraint
from ._corr_cholesky import CorrCholesky as _CorrCholesky
from ._dependent import Dependent as _Dependent, is_dependent
from ._dependent_property import DependentProperty as _DependentProperty
from ._greater_than import GreaterThan as _GreaterThan
from ._greater_than_eq import GreaterThanEq as _GreaterThanEq
from ._half_open_interval import HalfOpenInterval as _HalfOpenInterval
from ._independent import AllOf as _IndependentConstraint
from ._integer_greater_than import IntegerGreaterThan as _IntegerGreaterThan
from ._integer_interval import IntegerInterval as _IntegerInterval
from ._integer_less_than import IntegerLessThan as _IntegerLessThan  # noqa: F401
from ._interval import Interval as _Interval
from ._less_than import LessThan as _LessThan
from ._lower_cholesky import LowerCholesky as _LowerCholesky
from ._lower_triangular import LowerTriangular as _LowerTriangular
from ._multinomial import Counts as _Multinomial
from ._one_hot import OneHot as _OneHot
from ._positive_definite import PositiveDefinite as _PositiveDefinite
from ._positive_semidefinite import PositiveSemidefinite as _PositiveSemidefinite
from ._real import Real as _Real
from ._simplex import Simplex as _Simplex
from ._square import Square as _Square
from ._stack import Stack as _Stack
from ._symmetric import Symmetric as _Symmetric

cat = _Cat
dependent_property = _DependentProperty
greater_than = _GreaterThan
greater_than_eq = _GreaterThanEq
half_open_interval = _HalfOpenInterval
independent = _IndependentConstraint
integer_interval = _IntegerInterval
interval = _Interval
less_than = _LessThan
multinomial = _Multinomial
stack = _Stack

boolean = _Boolean()
corr_cholesky = _CorrCholesky()
dependent = _Dependent()
lower_cholesky = _LowerCholesky()
lower_triangular = _LowerTriangular()
nonnegative = greater_than_eq(0.0)
nonnegative_integer = _IntegerGreaterThan(0)
one_hot = _OneHot()
positive = greater_than(0.0)
positive_definite = _PositiveDefinite()
positive_integer = _IntegerGreaterThan(1)
positive_semidefinite = _PositiveSemidefinite()
real = _Real()
real_vector = independent(real, 1)
simplex = _Simplex()
square = _Square()
symmetric = _Symmetric()
unit_interval = interval(0.0, 1.0)

__all__ = [
    "Constraint",
    "MixtureSameFamilyConstraint",
    "boolean",
    "cat",
    "corr_cholesky",
    "dependent",
    "dependent_property",
    "greater_than",
    "greater_than_eq",
    "half_open_interval",
    "independent",
    "integer_interval",
    "interval",
    "is_dependent",
    "less_than",
    "lower_cholesky",
    "lower_triangular",
    "multinomial",
    "nonnegative",
    "nonnegative_integer",
    "one_hot",
    "positive",
    "positive_definite",
    "positive_integer",
    "positive_semidefinite",
    "real",
    "real_vector",
    "simplex",
    "square",
    "stack",
    "symmetric",
    "unit_interval",
]
