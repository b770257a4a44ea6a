"""The public convolutions."""

from __future__ import annotations

from typing import Any

from ..._dispatch import Tensor, bind, public
from ..arguments import Sizes
from ..products.matmul import check_same_dtype
from .arguments import convolution_geometry, transposed_geometry
from .convolution_pass import INPUT, OUTPUT, Convolution


def _convolve(
    dims: int, computes: int, input: Tensor, weight: Tensor, bias: Tensor | None, *settings: Any
) -> Tensor:
    name = f"conv{dims}d" if computes == OUTPUT else f"conv_transpose{dims}d"
    if input.ndim not in (dims + 1, dims + 2):
        raise RuntimeError(
            f"Expected {dims + 1}D (unbatched) or {dims + 2}D (batched) input to {name}, "
            f"but got input of size: {list(input.shape)}"
        )
    check_same_dtype(name, input, weight, bias)
    batch = input if input.ndim == dims + 2 else input.unsqueeze(0)
    geometry_of = convolution_geometry if computes == OUTPUT else transposed_geometry
    geometry = geometry_of(batch._spec.shape, weight._spec.shape, *settings)
    result = bind(Convolution(geometry, computes, True), batch, weight, bias)
    return result if batch is input else result.squeeze(0)


@public
def conv1d(
    input: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    stride: Sizes = 1,
    padding: Sizes | str = 0,
    dilation: Sizes = 1,
    groups: int = 1,
) -> Tensor:
    """Slides filters over sequences, from ``([N,] in, L)`` to ``([N,] out, L2)``.

    The formula, the sizes and the other arguments are those of ``nn.Conv1d``. The filters are not
    flipped.

    Args:
        input: The sequences.
        weight: The filters, ``(out, in / groups, k)``.
        bias: ``(out,)``, added to each output channel.

    Example:
        >>> F.conv1d(torch.tensor([[1.0, 2.0, 4.0, 8.0]]), torch.tensor([[[-1.0, 1.0]]]))
        tensor([[1., 2., 4.]])
    """
    return _convolve(1, OUTPUT, input, weight, bias, stride, padding, dilation, groups)


@public
def conv_transpose1d(
    input: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    stride: Sizes = 1,
    padding: Sizes = 0,
    output_padding: Sizes = 0,
    groups: int = 1,
    dilation: Sizes = 1,
) -> Tensor:
    """The transpose of ``conv1d``, with a weight ``(in, out / groups, k)``.

    The formula, the sizes and the other arguments are those of ``nn.ConvTranspose1d``.

    Args:
        input: ``(N, in, *)`` or ``(in, *)``.
        weight: The filters.
        bias: ``(out,)``, added to each output channel.

    Example:
        >>> F.conv_transpose1d(torch.tensor([[1.0, 10.0]]), torch.ones(1, 1, 3), stride=2)
        tensor([[ 1.,  1., 11., 10., 10.]])
    """
    settings = stride, padding, output_padding, dilation, groups
    return _convolve(1, INPUT, input, weight, bias, *settings)


@public
def conv2d(
    input: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    stride: Sizes = 1,
    padding: Sizes | str = 0,
    dilation: Sizes = 1,
    groups: int = 1,
) -> Tensor:
    """Slides filters over images, from ``([N,] in, H, W)`` to ``([N,] out, H2, W2)``.

    The formula, the sizes and the other arguments are those of ``nn.Conv2d``. The filters are not
    flipped.

    Args:
        input: The images.
        weight: The filters, ``(out, in / groups, kH, kW)``.
        bias: ``(out,)``, added to each output channel.

    Example:
        >>> F.conv2d(torch.ones(1, 1, 3, 3), torch.ones(1, 1, 2, 2), stride=2, padding=1)
        tensor([[[[1., 2.],
                  [2., 4.]]]])
    """
    return _convolve(2, OUTPUT, input, weight, bias, stride, padding, dilation, groups)


@public
def conv_transpose2d(
    input: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    stride: Sizes = 1,
    padding: Sizes = 0,
    output_padding: Sizes = 0,
    groups: int = 1,
    dilation: Sizes = 1,
) -> Tensor:
    """The transpose of ``conv2d``, with a weight ``(in, out / groups, kH, kW)``.

    The formula, the sizes and the other arguments are those of ``nn.ConvTranspose2d``.

    Args:
        input: ``(N, in, *)`` or ``(in, *)``.
        weight: The filters.
        bias: ``(out,)``, added to each output channel.

    Example:
        >>> F.conv_transpose2d(torch.ones(8, 4, 4), torch.ones(8, 3, 2, 2), stride=2).shape
        torch.Size([3, 8, 8])
    """
    settings = stride, padding, output_padding, dilation, groups
    return _convolve(2, INPUT, input, weight, bias, *settings)


@public
def conv3d(
    input: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    stride: Sizes = 1,
    padding: Sizes | str = 0,
    dilation: Sizes = 1,
    groups: int = 1,
) -> Tensor:
    """Slides filters over volumes, from ``([N,] in, D, H, W)`` to ``([N,] out, D2, H2, W2)``.

    The formula, the sizes and the other arguments are those of ``nn.Conv3d``.

    Args:
        input: The volumes.
        weight: The filters, ``(out, in / groups, kD, kH, kW)``.
        bias: ``(out,)``, added to each output channel.

    Example:
        >>> F.conv3d(torch.ones(3, 4, 4, 4), torch.ones(8, 3, 3, 3, 3)).shape
        torch.Size([8, 2, 2, 2])
    """
    return _convolve(3, OUTPUT, input, weight, bias, stride, padding, dilation, groups)


@public
def conv_transpose3d(
    input: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    stride: Sizes = 1,
    padding: Sizes = 0,
    output_padding: Sizes = 0,
    groups: int = 1,
    dilation: Sizes = 1,
) -> Tensor:
    """The transpose of ``conv3d``, with a weight ``(in, out / groups, kD, kH, kW)``.

    The formula, the sizes and the other arguments are those of ``nn.ConvTranspose3d``.

    Args:
        input: ``(N, in, *)`` or ``(in, *)``.
        weight: The filters.
        bias: ``(out,)``, added to each output channel.

    Example:
        >>> F.conv_transpose3d(torch.ones(8, 1, 4, 4), torch.ones(8, 3, 2, 2, 2), stride=2).shape
        torch.Size([3, 2, 8, 8])
    """
    settings = stride, padding, output_padding, dilation, groups
    return _convolve(3, INPUT, input, weight, bias, *settings)
