"""How variables vary together."""

from __future__ import annotations

import warnings

from ..._core.dtype import INTEGER
from ..._core.dtypes import bool_
from ..._dispatch import Tensor, public, require_tensor


def _check_weights(weights: Tensor, name: str, observations: int) -> None:
    require_tensor(weights, "cov", name)
    if weights.ndim > 1 or weights.numel() != observations:
        raise RuntimeError(
            f"cov(): expected {name} to be a vector with one weight for each of the "
            f"{observations} observations, but got shape {list(weights.shape)}"
        )
    whole = name == "fweights"
    if not (weights._dtype._category == INTEGER if whole else weights.is_floating_point()):
        wanted = "an integral" if whole else "a floating point"
        raise RuntimeError(f"cov(): expected {name} to have {wanted} dtype, not {weights.dtype}")
    if (weights < 0).any():
        raise RuntimeError(f"cov(): {name} cannot be negative, but has {weights.min().item()}")


@public
def cov(
    input: Tensor,
    *,
    correction: int = 1,
    fweights: Tensor | None = None,
    aweights: Tensor | None = None,
) -> Tensor:
    """The covariance matrix of the rows; each column is one observation.

    Args:
        input: A matrix of variables by observations, or the vector of one variable.
        correction: What to take off the number of observations before dividing by it.
        fweights: How many times each observation was made.
        aweights: How much each observation counts.
    """
    if input.ndim > 2 or input._dtype is bool_:
        raise RuntimeError(
            f"cov(): expected numbers in two or fewer dimensions, but got {input.dtype} "
            f"of shape {list(input.shape)}"
        )
    rows = input if input.ndim == 2 else input.reshape(1, input.numel())
    count = rows.shape[1]
    weights = None
    for name, given in (("fweights", fweights), ("aweights", aweights)):
        if given is not None:
            _check_weights(given, name, count)
            weights = given if weights is None else weights * given
    total = rows.new_full((), count, dtype="int64") if weights is None else weights.sum()
    if count and total == 0:
        raise RuntimeError("cov(): weights sum to zero, can't be normalized")
    centred = rows - (rows if weights is None else rows * weights).sum(1, True) / total
    if weights is not None and aweights is not None and correction:
        freedom = total - correction * (weights * aweights).sum() / total
    else:
        freedom = total - correction
    if freedom <= 0:
        warnings.warn(f"cov(): degrees of freedom is <= 0: {freedom.item()}", stacklevel=3)
        freedom = freedom.new_zeros(())
    weighted = centred if weights is None else centred * weights
    return (centred @ weighted.mH / freedom).squeeze()


@public
def corrcoef(input: Tensor) -> Tensor:
    """The matrix of Pearson's correlations between the rows.

    Args:
        input: A row for each variable, and a column for each observation.
    """
    covariance = cov(input)
    if not covariance.ndim:
        return covariance / covariance
    spread = covariance.diagonal().sqrt()
    result = covariance / spread.unsqueeze(1) / spread
    if result.is_complex():  # rounding can leave a value just outside [-1, 1]
        return result.real.clamp(-1, 1) + 1j * result.imag.clamp(-1, 1)
    return result.clamp(-1, 1)
