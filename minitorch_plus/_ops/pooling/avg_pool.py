"""The average of each window."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np

from ..._core import Array, Spec, dtypes, namespace
from ..._dispatch import Gradients, OpNode, Primitive, Tensor, bind, folding, linear_in, public
from ..._kernels.reference import pooling as kernels
from ..._kernels.reference.window import Window
from ..._kernels.steps import constant_table
from ..._kernels.widening import wide
from ..arguments import Sizes, as_int
from ..forms import deliver
from ..precision import require_floating
from ..spatial import pools_channels_last, resized
from .geometry import pooling_window

if TYPE_CHECKING:
    from .signatures import AvgPoolFunction


class AvgPool(Primitive):
    """A linear map or, if ``transposed``, its transpose. Each is the other's derivative."""

    window: Window
    include_padding: bool
    divisor: int | None
    transposed: bool = False
    widens_on_gpu = False
    launches_once = True
    jvp, batch = linear_in(), folding

    def infer(self, x: Spec) -> Spec:
        if self.transposed:
            return resized(x, self.window.size)
        dims = len(self.window.size)
        return resized(x, self.window.output, dims < 3 and pools_channels_last(x, dims))

    def forward(self, x: Array) -> Array:
        divisors = _divisors(
            self.window, self.include_padding, self.divisor, wide(x.dtype), namespace(x)
        )
        kernel = kernels.avg_pool_backward if self.transposed else kernels.avg_pool
        return kernel(x, self.window, divisors)

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        op = AvgPool(self.window, self.include_padding, self.divisor, not self.transposed)
        return bind(op, grad)


@lru_cache(32)
def _divisors(
    window: Window, include_padding: bool, divisor: int | None, dtype: Any, xp: Any
) -> Array:
    counts = kernels.window_counts(window, include_padding, xp).astype(dtype)
    counts = counts if divisor is None else xp.full_like(counts, divisor)
    return constant_table(counts, dtype) if xp is np else counts


def _avg_pool(dims: int) -> AvgPoolFunction:
    name = f"avg_pool{dims}d"

    def pool(
        input: Tensor,
        kernel_size: Sizes,
        stride: Sizes | None = None,
        padding: Sizes = 0,
        ceil_mode: bool = False,
        count_include_pad: bool = True,
        divisor_override: int | None = None,
        *,
        out: Tensor | None = None,
    ) -> Tensor:
        window = pooling_window(name, dims, input, kernel_size, stride, padding, 1, ceil_mode)
        if input._dtype is not dtypes.int64:
            require_floating(input, name)
        divisor = None if divisor_override is None else as_int(divisor_override, "divisor_override")
        if divisor == 0:
            raise RuntimeError(f"{name}: divisor_override must not be zero")
        return deliver(bind(AvgPool(window, bool(count_include_pad), divisor), input), out)

    pool.__name__ = pool.__qualname__ = name
    pool.__doc__ = f"""The average of each window of a {dims}-d ``(N, C, *)`` or ``(C, *)``.

    The arguments are those of ``nn.AvgPool{dims}d``, which gives the sizes too.

    Example:
        >>> F.avg_pool{dims}d(torch.ones(4, 3{", 8" * dims}), 2).shape
        torch.Size([4, 3{", 4" * dims}])
    """
    return public(pool)


avg_pool1d, avg_pool2d, avg_pool3d = _avg_pool(1), _avg_pool(2), _avg_pool(3)
