"""A convolution in which every tap of every window is moved by an offset of its own."""

from __future__ import annotations

import itertools
from typing import Any

from ..._ops.exports import arange
from ..._tensor import Tensor
from ...autograd import enable_grad, grad
from ...nn import functional as F
from .operands import widened


def deform_conv2d(
    input: Tensor, weight: Tensor, offset: Tensor, mask: Tensor, bias: Tensor, *settings: Any
) -> Tensor:
    """Samples the input under each tap, scales that by the mask, and multiplies by the weight."""
    *geometry, groups, offset_groups, use_mask = settings
    stride, padding, dilation = geometry[:2], geometry[2:4], geometry[4:]
    x, weight, offset, mask, bias = widened(
        "deform_conv2d", input=input, weight=weight, offset=offset, mask=mask, bias=bias
    )
    if x.ndim != 4 or weight.ndim != 4 or x.shape[1] % offset_groups:
        raise RuntimeError(
            f"deform_conv2d needs a 4D weight, and a 4D input whose channels make {offset_groups} "
            f"offset groups, but got {list(weight.shape)} and {list(x.shape)}"
        )
    # A plain convolution without data checks the rest, and gives the size of the result.
    shapes = x.to("meta"), weight.to("meta"), bias.to("meta")
    plain = F.conv2d(*shapes, stride, padding, dilation, groups)
    (batch, filters, *size), taps = plain.shape, weight.shape[2:]
    _check_shape("offset", offset, batch, 2 * offset_groups * taps.numel(), *size)
    moves = offset.reshape(batch, offset_groups, *taps, 2, *size).unbind(4)
    rows, columns = (
        arange(count, device=x.device)[:, None] * gap + arange(n, device=x.device) * step - pad
        for count, gap, n, step, pad in zip(taps, dilation, size, stride, padding, strict=True)
    )
    places = moves[0] + rows[:, None, :, None], moves[1] + columns[:, None]
    patches = _bilinear(x.unflatten(1, (offset_groups, -1)), *(p.flatten(2) for p in places))
    if use_mask:
        _check_shape("mask", mask, batch, offset_groups * taps.numel(), *size)
        patches = patches * mask.reshape(batch, offset_groups, 1, patches.shape[-1])
    kernels = weight.reshape(groups, filters // groups, -1)
    output = kernels @ patches.reshape(batch, groups, kernels.shape[2], size[0] * size[1])
    return (output.reshape(plain.shape) + bias[:, None, None]).to(input.dtype)


def _check_shape(name: str, tensor: Tensor, *wanted: int) -> None:
    if tensor.shape != wanted:
        raise RuntimeError(
            f"deform_conv2d: {name} should have shape {list(wanted)}, not {list(tensor.shape)}"
        )


def _bilinear(images: Tensor, y: Tensor, x: Tensor) -> Tensor:
    """Samples ``(N, G, C, H, W)`` at places ``(N, G, P)``, with zeros outside.

    ``grid_sample`` would round places as it rescales them, and at a whole pixel, where offsets
    start, might then take the slope of the other side.
    """
    height, width = images.shape[-2:]
    planes, top, left = (
        F.pad(images, (1, 1, 1, 1)).flatten(3),
        y.detach().floor(),
        x.detach().floor(),
    )
    total: Any = 0
    for down, right in itertools.product((0, 1), repeat=2):
        row = (top + down).nan_to_num().clamp(-1, height).long() + 1
        column = (left + right).nan_to_num().clamp(-1, width).long() + 1
        pixels = (row * (width + 2) + column)[:, :, None].expand(*planes.shape[:3], -1)
        share = (y - top if down else 1 - (y - top)) * (x - left if right else 1 - (x - left))
        total = total + planes.gather(3, pixels) * share[:, :, None]
    return total  # type: ignore[no-any-return]


def deform_conv2d_backward(grad_output: Tensor, *arguments: Any) -> tuple[Any, ...]:
    """The gradients of the five tensors. The samples are taken again, since none were kept."""
    with enable_grad():
        leaves = [x.detach().requires_grad_() for x in arguments[:5]]
        output = deform_conv2d(*leaves, *arguments[5:])
        return tuple(grad(output, leaves, grad_output, materialize_grads=True))
