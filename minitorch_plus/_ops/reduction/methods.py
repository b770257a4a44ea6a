"""The methods of ``Tensor`` that reduce it."""

from ..._dispatch import Methods
from . import cumprod as running_products
from . import cumsum as running_sums
from . import functions, norms


class ReductionMethods(Methods):
    __slots__ = ()

    all = functions.all
    amax = functions.amax
    amin = functions.amin
    aminmax = functions.aminmax
    any = functions.any
    argmax = functions.argmax
    argmin = functions.argmin
    corrcoef = functions.corrcoef
    count_nonzero = functions.count_nonzero
    cov = functions.cov
    cummax = functions.cummax
    cummin = functions.cummin
    cumprod = functions.cumprod
    cumsum = functions.cumsum
    diff = functions.diff
    dist = functions.dist
    hash_tensor = functions.hash_tensor
    logcumsumexp = functions.logcumsumexp
    logsumexp = functions.logsumexp
    max = functions.max
    mean = functions.mean
    min = functions.min
    nanmean = functions.nanmean
    nansum = functions.nansum
    prod = functions.prod
    renorm = functions.renorm
    std = functions.std
    sum = functions.sum
    trace = functions.trace
    var = functions.var
    cumprod_ = running_products.cumprod_
    cumsum_ = running_sums.cumsum_
    norm = norms.norm_method
    renorm_ = norms.renorm_
