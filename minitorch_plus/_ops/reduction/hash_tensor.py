"""A cheap fingerprint of a tensor's values."""

from __future__ import annotations

from functools import partial

import numpy as np

from ..._core import Array, dtypes
from ..._core.dtype import dtype
from ..._dispatch import Tensor, bind, public
from ..._kernels.through_host import through_host
from ..arguments import Dims, reduced_axes
from ..forms import deliver
from .checks import refuse_complex, require_elements
from .reduction import Reduction


class XorSum(Reduction):
    differentiable = False

    def result_dtype(self, kind: dtype) -> dtype:
        return dtypes.uint64

    def forward(self, x: Array) -> Array:
        bits = x.astype(np.float64 if x.dtype.kind == "f" else np.int64).view(np.uint64)
        fold = partial(np.bitwise_xor.reduce, axis=self.axes, keepdims=self.keepdim)
        return through_host("hash_tensor", fold, bits, bits)


@public
def hash_tensor(
    input: Tensor,
    dim: Dims = None,
    *,
    keepdim: bool = False,
    mode: int = 0,
    out: Tensor | None = None,
) -> Tensor:
    """The exclusive or of the elements' bits, each widened to 64, as uint64.

    It does not depend on their order. ``mode`` must be 0, the only one that there is.
    """
    if mode != 0:
        raise RuntimeError(f"Unknown hash_tensor mode: {mode}")
    refuse_complex(input, "hash_tensor")
    axes = reduced_axes(dim, input._spec.ndim)
    require_elements(input, axes, "hash_tensor", dim not in (None, (), []))
    return deliver(bind(XorSum(axes, keepdim), input), out)
