"""The p-norm of each window."""

from __future__ import annotations

import math
from collections.abc import Callable

from ..._dispatch import Tensor, public
from ..arguments import Sizes
from ..precision import widened
from ..spatial import per_axis
from .avg_pool import avg_pool1d, avg_pool2d, avg_pool3d
from .max_pool import max_pool1d, max_pool2d, max_pool3d


def _lp_pool(
    dims: int, average: Callable[..., Tensor], maximum: Callable[..., Tensor]
) -> Callable[..., Tensor]:
    def pool(
        input: Tensor,
        norm_type: float,
        kernel_size: Sizes,
        stride: Sizes | None = None,
        ceil_mode: bool = False,
    ) -> Tensor:
        if norm_type == 0:
            raise ZeroDivisionError(f"lp_pool{dims}d: norm_type must not be zero")
        if math.isinf(norm_type):
            sign = 1 if norm_type > 0 else -1
            return maximum(input.abs() * sign, kernel_size, stride, 0, 1, ceil_mode) * sign
        total = average(widened(input) ** norm_type, kernel_size, stride, 0, ceil_mode)
        total = total * math.prod(per_axis(kernel_size, dims, "kernel_size"))
        # The root is infinitely steep at zero, where this makes the gradient zero instead.
        norms = total.where(total != 0, 0) ** (1 / norm_type)
        return norms.to(input.dtype) if input.is_floating_point() else norms

    pool.__name__ = pool.__qualname__ = f"lp_pool{dims}d"
    pool.__doc__ = f"""``sum(x ** p) ** (1 / p)`` for each window over the last {dims} dimensions.

    ``p`` is ``norm_type``. The other arguments are those of ``nn.LPPool{dims}d``.
    """
    return public(pool)


lp_pool1d = _lp_pool(1, avg_pool1d, max_pool1d)
lp_pool2d = _lp_pool(2, avg_pool2d, max_pool2d)
lp_pool3d = _lp_pool(3, avg_pool3d, max_pool3d)
