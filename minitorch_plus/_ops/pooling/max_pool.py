"""The largest value in each window."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ..._core import Array, Spec, dtypes
from ..._dispatch import Gradients, OpNode, Primitive, Tensor, bind, bind_several, folding, public
from ..._kernels.reference import pooling as kernels
from ..._kernels.reference.window import Window
from ..arguments import Sizes
from ..spatial import pools_channels_last, resized
from .geometry import pooling_window
from .max_pool_backward import MaxPoolBackward
from .winner_indices import WinnerIndices

if TYPE_CHECKING:
    from .signatures import MaxPoolFunction


class MaxPool(Primitive):
    """Its by-product is the number of the tap that won each window."""

    window: Window
    channels_last: bool
    by_products = 1
    widens_on_gpu = False
    batch = folding
    launches_once = True

    def infer(self, x: Spec) -> tuple[Spec, Spec]:
        output, taps = self.window.output, dtypes.dtype_of(kernels.tap_dtype(self.window))
        return resized(x, output, self.channels_last), resized(x, output, kind=taps)

    def forward(self, x: Array) -> Any:
        return kernels.max_pool(x, self.window)

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        return bind(MaxPoolBackward(self.window), grad, *node.by_products())


def indices_sentence(always: bool) -> str:
    """What the docstring of a max pool says of its indices."""
    start = "It" if always else "With ``return_indices``, it"
    return f"{start} also returns where each maximum was in its flattened channel."


def _max_pool(dims: int, with_indices: bool) -> MaxPoolFunction:
    name = f"max_pool{dims}d" + "_with_indices" * with_indices

    def pool(
        input: Tensor,
        kernel_size: Sizes,
        stride: Sizes | None = None,
        padding: Sizes = 0,
        dilation: Sizes = 1,
        ceil_mode: bool = False,
        return_indices: bool = False,
    ) -> Any:
        window = pooling_window(
            name, dims, input, kernel_size, stride, padding, dilation, ceil_mode
        )
        if input._dtype.is_complex or input._dtype is dtypes.bool_:
            raise NotImplementedError(f"{name} is not implemented for {input._dtype}")
        channels_last = pools_channels_last(input._spec, dims)
        if dims == 1 and not (with_indices or return_indices or input.requires_grad):
            channels_last = False  # PyTorch has another kernel for this
        maxima, winners = bind_several(MaxPool(window, channels_last), input)
        if with_indices or return_indices:
            return maxima, bind(WinnerIndices(window, channels_last), winners)
        return maxima

    pool.__name__ = pool.__qualname__ = name
    pool.__doc__ = f"""The maximum of each window of a {dims}-d ``(N, C, *)`` or ``(C, *)``.

    {indices_sentence(with_indices)}
    The other arguments are those of ``nn.MaxPool{dims}d``, which gives the sizes too.

    Example:
        >>> F.max_pool{dims}d(torch.ones(4, 3{", 8" * dims}), 2).shape
        torch.Size([4, 3{", 4" * dims}])
    """
    return public(pool)


max_pool1d, max_pool1d_with_indices = _max_pool(1, False), _max_pool(1, True)
max_pool2d, max_pool2d_with_indices = _max_pool(2, False), _max_pool(2, True)
max_pool3d, max_pool3d_with_indices = _max_pool(3, False), _max_pool(3, True)
