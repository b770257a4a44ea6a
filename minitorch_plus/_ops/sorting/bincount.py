"""How often each non-negative integer occurs."""

from __future__ import annotations

from ..._core import UNKNOWN, Array, Spec, dtypes
from ..._core.dtype import INTEGER
from ..._dispatch import Primitive, Tensor, bind, public, require_tensor
from ..._kernels.reference import histograms
from ..arguments import as_int


class Bincount(Primitive):
    """It has no derivative, and says so if backward reaches it."""

    minlength: int

    def infer(self, x: Spec, weights: Spec | None) -> Spec:
        return x.like((UNKNOWN,), weights.dtype if weights and x.size else dtypes.int64)

    def forward(self, x: Array, weights: Array | None) -> Array:
        if not x.size:
            return histograms.tally(x, None, self.minlength)
        if x.min() < 0:
            raise RuntimeError(f"bincount only supports non-negative inputs, not {int(x.min())}")
        totals = histograms.tally(x, weights, max(int(x.max()) + 1, self.minlength))
        single = weights is not None and weights.dtype == "float32"
        return totals.astype("float32") if single else totals


@public
def bincount(input: Tensor, weights: Tensor | None = None, minlength: int = 0) -> Tensor:
    """For each integer from 0 to the largest, its count in a vector, or the sum of its weights.

    Args:
        input: A vector of integers, none of them negative.
        weights: A number for each of them.
        minlength: The least length of the result.

    Example:
        >>> torch.tensor([0, 2, 2]).bincount()
        tensor([1, 0, 2])
    """
    if input._dtype._category != INTEGER:
        raise NotImplementedError(f"bincount is not implemented for {input.dtype}")
    if input.ndim != 1 or as_int(minlength, "minlength") < 0:
        raise RuntimeError(
            f"bincount needs a 1-d input and minlength >= 0, not {list(input.shape)}, {minlength}"
        )
    if weights is not None:
        require_tensor(weights, "bincount", "weights")
        if weights.shape != input.shape:
            raise RuntimeError(f"weights {list(weights.shape)} must match {list(input.shape)}")
        weights = weights if weights._dtype is dtypes.float32 else weights.double()
    return bind(Bincount(as_int(minlength, "minlength")), input.long(), weights)
