"""What this family adds to the package's top level."""

from .arg_extreme import argmax, argmin
from .covariance import corrcoef, cov
from .cumprod import cumprod
from .cumsum import cumsum
from .differences import diff, gradient
from .extreme import amax, amin, aminmax
from .extreme_along import max, min
from .hash_tensor import hash_tensor
from .logcumsumexp import logcumsumexp
from .logsumexp import logsumexp
from .norms import dist, norm, renorm
from .partial_sums import nanmean, nansum, trace
from .prod import prod
from .running_extreme import cummax, cummin
from .sum import mean, sum
from .trapezoid import cumulative_trapezoid, trapezoid
from .trapezoid import trapezoid as trapz
from .truth import all, any, count_nonzero
from .variance import std, std_mean, var, var_mean

__all__ = [
    "all",
    "amax",
    "amin",
    "aminmax",
    "any",
    "argmax",
    "argmin",
    "corrcoef",
    "count_nonzero",
    "cov",
    "cummax",
    "cummin",
    "cumprod",
    "cumsum",
    "cumulative_trapezoid",
    "diff",
    "dist",
    "gradient",
    "hash_tensor",
    "logcumsumexp",
    "logsumexp",
    "max",
    "mean",
    "min",
    "nanmean",
    "nansum",
    "norm",
    "prod",
    "renorm",
    "std",
    "std_mean",
    "sum",
    "trace",
    "trapezoid",
    "trapz",
    "var",
    "var_mean",
]
