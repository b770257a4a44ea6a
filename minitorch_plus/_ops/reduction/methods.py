"""The methods of ``Tensor`` that reduce it."""

from ..._dispatch import Methods
from . import (
    arg_extreme,
    covariance,
    cumprod as _cumprod,
    cumprod as running_products,
    cumsum as _cumsum,
    cumsum as running_sums,
    differences,
    extreme,
    extreme_along,
    hash_tensor as _hash_tensor,
    logcumsumexp as _logcumsumexp,
    logsumexp as _logsumexp,
    norms,
    partial_sums,
    prod as _prod,
    running_extreme,
    sum as _sum,
    truth,
    variance,
)


class ReductionMethods(Methods):
    __slots__ = ()

    all = truth.all
    amax = extreme.amax
    amin = extreme.amin
    aminmax = extreme.aminmax
    any = truth.any
    argmax = arg_extreme.argmax
    argmin = arg_extreme.argmin
    corrcoef = covariance.corrcoef
    count_nonzero = truth.count_nonzero
    cov = covariance.cov
    cummax = running_extreme.cummax
    cummin = running_extreme.cummin
    cumprod = _cumprod.cumprod
    cumsum = _cumsum.cumsum
    diff = differences.diff
    dist = norms.dist
    hash_tensor = _hash_tensor.hash_tensor
    logcumsumexp = _logcumsumexp.logcumsumexp
    logsumexp = _logsumexp.logsumexp
    max = extreme_along.max
    mean = _sum.mean
    min = extreme_along.min
    nanmean = partial_sums.nanmean
    nansum = partial_sums.nansum
    prod = _prod.prod
    renorm = norms.renorm
    std = variance.std
    sum = _sum.sum
    trace = partial_sums.trace
    var = variance.var
    cumprod_ = running_products.cumprod_
    cumsum_ = running_sums.cumsum_
    norm = norms.norm_method
    renorm_ = norms.renorm_
