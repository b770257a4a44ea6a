"""The LKJ distribution of correlation matrices."""

from __future__ import annotations

import math
from typing import ClassVar

from .._basics import finfo
from .._ops.exports import arange
from .._tensor import Tensor
from ..autograd import no_grad
from . import constraints
from ._shapes import Number, Shape
from .beta import Beta
from .distribution import Distribution
from .utils import broadcast_all


class LKJCholesky(Distribution):
    """Cholesky factors of correlation matrices, weighted by ``det ** (concentration - 1)``.

    Args:
        dim: The size of the matrices.
        concentration: With 1, all are equally likely. More favours weak correlations.
        validate_args: Whether parameters and values are checked.
    """

    arg_constraints: ClassVar = {"concentration": constraints.positive}
    support = constraints.corr_cholesky
    _batched = ("concentration", "_beta")
    _unbatched = ("dim",)

    def __init__(
        self, dim: int, concentration: Number = 1.0, validate_args: bool | None = None
    ) -> None:
        if dim < 2:
            raise ValueError(f"dim must be at least 2, not {dim}")
        self.dim = dim
        (self.concentration,) = broadcast_all(concentration)
        rows, weights = self._rows()
        self._beta = Beta(rows / 2, weights, False)
        super().__init__(self.concentration.shape, (dim, dim), validate_args)

    @no_grad()
    def sample(self, sample_shape: Shape = ()) -> Tensor:
        # The onion method: left of the diagonal, a row is a length times an even direction.
        lengths = self._beta.sample(sample_shape).sqrt().unsqueeze(-1)
        noise, tiny = (
            self._blank(sample_shape, lengths).normal_().tril(-1),
            finfo(lengths.dtype).tiny,
        )
        below = lengths * (noise / noise.norm(dim=-1, keepdim=True).clamp(min=tiny))
        return below + (1 - (below**2).sum(-1)).clamp(min=tiny).sqrt().diag_embed()

    def log_prob(self, value: Tensor) -> Tensor:
        self._check(value)
        rows, weights = (part[..., 1:] for part in self._rows())
        log_areas = rows / 2 * math.log(math.pi) + weights.lgamma() - (weights + rows / 2).lgamma()
        return (2 * (weights - 1) * value.diagonal(0, -2, -1)[..., 1:].log() - log_areas).sum(-1)

    def _rows(self) -> tuple[Tensor, Tensor]:
        """For each row, its count of free elements, and the weight of its diagonal."""
        # The first has none. It is drawn as the second is, and then masked.
        rows = arange(self.dim).clamp(min=1).to(self.concentration)
        return rows, self.concentration.unsqueeze(-1) + (self.dim - 1 - rows) / 2
