"""Sets of valid values, for parameters and for samples."""

from ._constraint import Constraint
from ._dependent import is_dependent
from ._dependent_property import DependentProperty as dependent_property
from ._fixed_sets import (
    boolean,
    dependent,
    lower_cholesky,
    lower_triangular,
    nonnegative,
    nonnegative_integer,
    one_hot,
    positive,
    positive_definite,
    positive_integer,
    positive_semidefinite,
    real,
    real_vector,
    simplex,
    square,
    symmetric,
    unit_interval,
)
from ._greater_than import GreaterThan as greater_than
from ._greater_than_eq import GreaterThanEq as greater_than_eq
from ._half_open_interval import HalfOpenInterval as half_open_interval
from ._independent import AllOf as independent
from ._integer_interval import IntegerInterval as integer_interval
from ._interval import Interval as interval
from ._less_than import LessThan as less_than
from ._multinomial import Counts as multinomial

__all__ = [
    "Constraint",
    "boolean",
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
    "symmetric",
    "unit_interval",
]
