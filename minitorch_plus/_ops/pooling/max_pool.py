"""The largest value in each window."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ..._core import Array, dtypes
from ..._dispatch import Gradients, public
from ..._dispatch.adapter import Op, apply, wrap
from ..._kernels.reference import pooling as kernels
from ..._kernels.reference.copying import contiguous
from ..._kernels.reference.window import Window
from ..arguments import Sizes
from ..spatial import pools_channels_last
from .geometry import pooling_window

if TYPE_CHECKING:
    from ..._tensor import Tensor
    from .signatures import MaxPoolFunction


class MaxPool(Op):
    def __init__(self, window: Window, return_indices: bool, channels_last: bool) -> None:
        self.window, self.return_indices = window, return_indices
        self.follows_strides = channels_last

    def forward(self, x: Array) -> Any:
        y, winners = kernels.max_pool(x, self.window)
        self.keep(winners)
        return (y, kernels.winner_indices(winners, self.window)) if self.return_indices else y

    def backward(self, grad: Tensor) -> Gradients:
        indices = wrap(
            contiguous(kernels.winner_indices(self.kept()[0], self.window)), grad._device
        )
        first = -len(self.window.size)
        grad_x = grad.new_zeros(self.input_shape()).flatten(first)
        grad_x = grad_x.scatter_add(-1, indices.flatten(first), grad.flatten(first))
        return grad_x.view(self.input_shape())

    def fused_backward(self, grad: Array) -> Any:
        return (kernels.max_pool_backward(grad, self.kept()[0], self.window),)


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
        channels_last = pools_channels_last(input, dims)
        if dims == 1 and not (with_indices or return_indices or input.requires_grad):
            channels_last = False  # PyTorch has another kernel for this
        return apply(MaxPool(window, with_indices or return_indices, channels_last), input)

    pool.__name__ = pool.__qualname__ = name
    pool.__doc__ = f"""The maximum of each window of a {dims}-d ``(N, C, *)`` or ``(C, *)``.

    {indices_sentence(with_indices)}
    The other arguments are those of ``nn.MaxPool{dims}d``.
    """
    return public(pool)


max_pool1d, max_pool1d_with_indices = _max_pool(1, False), _max_pool(1, True)
max_pool2d, max_pool2d_with_indices = _max_pool(2, False), _max_pool(2, True)
max_pool3d, max_pool3d_with_indices = _max_pool(3, False), _max_pool(3, True)
