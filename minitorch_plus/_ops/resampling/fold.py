"""Between images and the columns of their patches."""

from __future__ import annotations

import math

from ..._core import Array, Shape, Spec
from ..._dispatch import Batch, Gradients, OpNode, Primitive, Tensor, bind, linear_in, public
from ..._kernels.reference.patches import from_columns, to_columns
from ..._kernels.reference.window import Window
from ..arguments import Sizes
from ..spatial import check_spatial, per_axis


class Patches(Primitive):
    """Unfolds or, if ``transposed``, folds. Each is the other's derivative."""

    window: Window
    transposed: bool
    jvp = linear_in()

    def infer(self, x: Spec) -> Spec:
        taps, patches = math.prod(self.window.kernel), math.prod(self.window.output)
        if not self.transposed:
            return x.like((*x.shape[:-3], x.shape[-3] * taps, patches))
        if x.shape[-2] % taps or x.shape[-1] != patches:
            raise RuntimeError(
                f"fold: expected an input of shape (N, C * {taps}, {patches}) for output_size="
                f"{self.window.size} and kernel_size={self.window.kernel}, but got {list(x.shape)}"
            )
        return x.like((*x.shape[:-2], x.shape[-2] // taps, *self.window.size))

    def forward(self, x: Array) -> Array:
        return (from_columns if self.transposed else to_columns)(x, self.window)

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        return bind(Patches(self.window, not self.transposed), grad)

    def batch(self, batch: Batch) -> Tensor:
        has_images = batch.specs[0].ndim == (3 if self.transposed else 4)
        return bind(self, batch.folded() if has_images else batch.whole())


def _window(
    size: Shape, kernel_size: Sizes, dilation: Sizes, padding: Sizes, stride: Sizes
) -> Window:
    kernel, steps = per_axis(kernel_size, 2, "kernel_size"), per_axis(stride, 2, "stride")
    pads, gaps = per_axis(padding, 2, "padding", 0), per_axis(dilation, 2, "dilation")
    axes = zip(size, kernel, steps, pads, gaps, strict=True)
    output = tuple(
        (n + 2 * pad - gap * (taps - 1) - 1) // step + 1 for n, taps, step, pad, gap in axes
    )
    if min(output) < 1:
        raise RuntimeError(
            f"an image of size {size} with padding={pads} has no room for a patch with "
            f"kernel_size={kernel} and dilation={gaps}"
        )
    return Window(size, output, kernel, steps, pads, gaps)


@public
def unfold(
    input: Tensor, kernel_size: Sizes, dilation: Sizes = 1, padding: Sizes = 0, stride: Sizes = 1
) -> Tensor:
    """Makes a column of each patch: ``(N, C, H, W)`` becomes ``(N, C * kH * kW, patches)``.

    The other arguments are those of ``nn.Unfold``.

    Args:
        input: The images. The batch dimension may be left out.

    Example:
        >>> F.unfold(torch.tensor([[[1.0, 2.0, 3.0]]]), (1, 2))
        tensor([[1., 2.],
                [2., 3.]])
    """
    window = _window(check_spatial("unfold", input, 2), kernel_size, dilation, padding, stride)
    return bind(Patches(window, False), input)


@public
def fold(
    input: Tensor,
    output_size: Sizes,
    kernel_size: Sizes,
    dilation: Sizes = 1,
    padding: Sizes = 0,
    stride: Sizes = 1,
) -> Tensor:
    """Adds the columns of ``(N, C * kH * kW, patches)`` into images of size ``output_size``.

    The other arguments are those of ``nn.Fold``.

    Args:
        input: The patches. Where they overlap, they add up. The batch dimension may be left out.

    Example:
        >>> F.fold(torch.ones(2, 2), (1, 3), (1, 2))
        tensor([[[1., 2., 1.]]])
    """
    check_spatial("fold", input, 1)
    size = per_axis(output_size, 2, "output_size", 0)
    return bind(Patches(_window(size, kernel_size, dilation, padding, stride), True), input)
