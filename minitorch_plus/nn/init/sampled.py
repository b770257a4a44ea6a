"""Initial values drawn from a distribution that the caller sets."""

from __future__ import annotations

import math
import warnings
from typing import TYPE_CHECKING

from ..._tensor import Tensor
from ...autograd.grad_mode import no_grad

if TYPE_CHECKING:
    from ..._ops.random.generator import Generator


@no_grad()
def uniform_(
    tensor: Tensor, a: float = 0.0, b: float = 1.0, generator: Generator | None = None
) -> Tensor:
    """Fills the tensor with draws that are uniform between ``a`` and ``b``.

    Args:
        a: The least value.
        b: The bound, which is left out.

    Example:
        >>> nn.init.uniform_(torch.empty(100), -1, 1).floor().unique()
        tensor([-1.,  0.])
    """
    return tensor.uniform_(a, b, generator=generator)


@no_grad()
def normal_(
    tensor: Tensor, mean: float = 0.0, std: float = 1.0, generator: Generator | None = None
) -> Tensor:
    """Fills the tensor with draws from a normal distribution.

    Args:
        mean: The centre of the distribution.
        std: Its standard deviation.

    Example:
        >>> weight = nn.init.normal_(nn.Linear(16, 16).weight, std=0.02)
        >>> weight.abs().max().item() < 0.2
        True
    """
    return tensor.normal_(mean, std, generator=generator)


@no_grad()
def trunc_normal_(
    tensor: Tensor,
    mean: float = 0.0,
    std: float = 1.0,
    a: float = -2.0,
    b: float = 2.0,
    generator: Generator | None = None,
) -> Tensor:
    """Draws from a normal distribution, cut to the values between ``a`` and ``b``.

    It samples by rejection: from the normal itself while the interval holds a fair share of it,
    and otherwise from the uniform, accepting each value in proportion to its density.

    Args:
        mean: The centre of the distribution before it is cut.
        std: Its standard deviation before it is cut.
        a, b: The least and the greatest value. They are plain values, not multiples of ``std``.

    Example:
        >>> weight = nn.init.trunc_normal_(torch.empty(100), a=-1, b=1)
        >>> weight.abs().max().item() <= 1
        True
    """
    if not a <= b or not std > 0:
        raise RuntimeError(f"trunc_normal_ needs a <= b and std > 0, not {a=}, {b=}, {std=}")
    if not a - 2 * std <= mean <= b + 2 * std:
        warnings.warn(
            f"mean is more than 2 std from [a, b] in nn.init.trunc_normal_: {mean=}, {a=}, {b=}",
            stacklevel=3,
        )
    low, high = ((end - mean) / (std * math.sqrt(2)) for end in (a, b))
    share = (math.erf(high) - math.erf(low)) / 2
    log_peak = -0.5 * ((min(max(mean, a), b) - mean) / std) ** 2

    def propose() -> tuple[Tensor, Tensor]:
        values = tensor.new_empty(tensor.shape)
        if share > 0.3:
            values.normal_(mean, std, generator=generator)
            return values, (values < a) | (values > b)
        values.uniform_(a, b, generator=generator)
        luck = tensor.new_empty(tensor.shape).uniform_(generator=generator)
        return values, luck.log() > -0.5 * ((values - mean) / std) ** 2 - log_peak

    result, missing = propose()
    while not tensor.is_meta and missing.any():
        values, rejected = propose()
        result, missing = values.where(missing, result), missing & rejected
    return tensor.copy_(result)


@no_grad()
def orthogonal_(tensor: Tensor, gain: float = 1, generator: Generator | None = None) -> Tensor:
    """Draws a matrix with orthonormal rows or columns. Later dimensions count as columns.

    Args:
        gain: A factor for the whole matrix.

    Example:
        >>> weight = nn.init.orthogonal_(torch.empty(2, 4))
        >>> torch.allclose(weight @ weight.T, torch.eye(2), atol=1e-5)
        True
    """
    from ...linalg import qr

    if tensor.ndim < 2:
        raise ValueError(
            f"Only tensors with 2 or more dimensions are supported, not {list(tensor.shape)}"
        )
    if tensor.numel() == 0 or tensor.is_meta:
        return tensor
    noise = tensor.new_empty(tensor.shape).normal_(generator=generator).flatten(1)
    wide = noise.shape[0] < noise.shape[1]
    q, r = qr(noise.T if wide else noise)
    q = q * r.diagonal().sgn()  # without this, the draw would favour some matrices
    return tensor.copy_((q.T if wide else q).reshape(tensor.shape)).mul_(gain)


@no_grad()
def sparse_(
    tensor: Tensor, sparsity: float, std: float = 0.01, generator: Generator | None = None
) -> Tensor:
    """Draws a normal matrix, and zeroes the fraction ``sparsity`` of each column."""
    from ..._ops.exports import randperm

    if tensor.ndim != 2:
        raise ValueError(f"Only tensors with 2 dimensions are supported, not {list(tensor.shape)}")
    rows, columns = tensor.shape
    tensor.normal_(0, std, generator=generator)
    for column in range(0 if tensor.is_meta else columns):
        tensor[randperm(rows)[: math.ceil(sparsity * rows)], column] = 0
    return tensor
