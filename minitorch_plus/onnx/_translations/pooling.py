"""Pooling, and the patches of an image."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import partial
from typing import Any

from ..._core import Spec
from ..._core.dtypes import int64
from ..._dispatch import Tensor
from ..._kernels.reference.window import Window
from ..._ops.creation.ranges import arange
from ..._ops.padding.constant_pad import constant_pad_nd
from ..._ops.pooling import adaptive, adaptive_max
from ..._ops.pooling.avg_pool import AvgPool
from ..._ops.pooling.max_pool import MaxPool
from ..._ops.pooling.winner_indices import WinnerIndices
from ..._ops.resampling.fold import Patches
from ..._ops.resampling.resample import Resample
from .._graph.value import Value
from .._sizes.symbol import Symbol, same
from .tables import decomposes, rewrites, translates


def _rounds_up(window: Window) -> bool:
    return not all(
        same(count, (size + 2 * pad - gap * (taps - 1) - 1) // step + 1)
        for size, count, taps, step, pad, gap in zip(*window, strict=True)
    )


def _pooled(kind: str, window: Window, y: Spec, x: Value, results: int = 1, **more: Any) -> Any:
    """An attribute can't vary, so a window that spans a dynamic size is a reduction."""
    dims, kernel, stride = len(window.size), list(window.kernel), list(window.stride)
    for at, (size, _, taps, _, pad, _) in enumerate(zip(*window, strict=True)):
        if isinstance(taps, Symbol) and same(taps, size) and pad == 0 and results == 1:
            x = x.op("ReduceMax" if kind == "Max" else "ReduceMean", axes=[y.ndim - dims + at])
            kernel[at] = stride[at] = 1
    if all(same(n, 1) for n in (*kernel, *stride)) and results == 1:
        return [x]
    settings: Any = {"kernel_shape": kernel, "strides": stride, "pads": window.padding * 2}
    settings |= {"ceil_mode": int(_rounds_up(window)), "kinds": [x.kind, int64][:results], **more}
    if y.ndim == dims + 2:
        return x.graph.ops(f"{kind}Pool", x, **settings)
    found = x.graph.ops(f"{kind}Pool", x.unsqueeze(0), **settings)
    return [part.op("Squeeze", axes=[0]) for part in found]


@translates(MaxPool)
def _max_pool(op: MaxPool, y: Spec, x: Value) -> list[Value]:
    """In place of the winning taps it gives indices, which only ``WinnerIndices`` will read."""
    gaps = op.window.dilation
    found: list[Value] = _pooled("Max", op.window, y, x, dilations=gaps)
    if not any(isinstance(taps, Symbol) for taps in op.window.kernel):
        found.append(_pooled("Max", op.window, y, x, 2, dilations=gaps)[1])
    return found


@translates(WinnerIndices)
def _winner_indices(op: WinnerIndices, y: Spec, winners: Value) -> Any:
    indices: Any = winners.node.inputs[0] if winners.node.op_type == "Cast" else winners
    return indices % math.prod(op.window.size)


@translates(AvgPool)
def _avg_pool(op: AvgPool, y: Spec, x: Value) -> Any:
    if op.transposed:
        raise NotImplementedError
    window, dims = op.window, len(op.window.size)
    if op.divisor is None and not (op.include_padding and _rounds_up(window)):
        return _pooled("Average", window, y, x, count_include_pad=int(op.include_padding))
    # Runtimes disagree about how to count what overhangs the padding, so the padding is made real.
    befores = [0] * (y.ndim - dims) + list(window.padding)
    ends = zip(
        window.size, window.output, window.kernel, window.stride, window.padding, strict=True
    )
    afters = [(count - 1) * step + taps - size - pad for size, count, taps, step, pad in ends]
    afters = (
        afters if op.divisor else [min(pair) for pair in zip(afters, window.padding, strict=True)]
    )
    sizes = [sum(parts) for parts in zip(window.size, window.padding, afters, strict=True)]
    padded = x.op("Pad", [*befores, *befores[:-dims], *afters])
    (means,) = _pooled(
        "Average", window._replace(size=tuple(sizes), padding=(0,) * dims), y, padded
    )
    return means * (math.prod(window.kernel) / op.divisor) if op.divisor else means


def _adaptive(input: Tensor, counts: Sequence[int], largest: bool) -> Tensor:
    """Each window is a row of a mask."""
    for dim, count in enumerate(counts, -len(counts)):
        size, rows = input.shape[dim], input.transpose(dim, -1)
        at, places = arange(count, device=input.device)[:, None], arange(size, device=input.device)
        inside = (places >= at * size // count) & (places * count < (at + 1) * size)
        if same(count, 1):
            rows = rows.amax(-1, True) if largest else rows.mean(-1, True)
        elif largest:
            rows = rows.unsqueeze(-2).where(inside, -math.inf).amax(-1)
        elif not same(count, size):
            rows = rows @ (inside / inside.sum(1, True).to(input.dtype)).T
        input = rows.transpose(dim, -1)
    return input


@decomposes(Resample)
def _adaptive_avg_pool(op: Resample, x: Tensor) -> Any:
    if op.make is not adaptive._averaging or op.transposed:
        return NotImplemented
    return _adaptive(x, [axis[1] for axis in op.axes if axis], largest=False)


def _adaptive_max_pool(
    dims: int, input: Tensor, output_size: Any, return_indices: bool = False
) -> Any:
    counts = adaptive.output_sizes(f"adaptive_max_pool{dims}d", dims, input, output_size)
    pairs = zip(input.shape[-dims:], counts, strict=True)
    if return_indices or all(type(a) is type(b) is int and b and not a % b for a, b in pairs):
        return NotImplemented  # which is a plain pool
    return _adaptive(input, counts, largest=True)


for _dims in (1, 2, 3):
    rewrites(getattr(adaptive_max, f"adaptive_max_pool{_dims}d"))(
        partial(_adaptive_max_pool, _dims)
    )


@decomposes(Patches)
def _patches(op: Patches, x: Tensor) -> Tensor:
    """Both directions use the place, in the padded image, of each tap of each patch."""
    (rows, columns), (top, left) = op.window.size, op.window.padding
    along = [
        arange(taps, device=x.device)[:, None] * gap + arange(count, device=x.device) * step
        for _, count, taps, step, _, gap in zip(*op.window, strict=True)
    ]
    padded = rows + 2 * top, columns + 2 * left
    places = (along[0][:, None, :, None] * padded[1] + along[1][:, None]).flatten(2).flatten(0, 1)
    if not op.transposed:
        return constant_pad_nd(x, [left, left, top, top]).flatten(-2)[..., places].flatten(-3, -2)
    entries = x.unflatten(-2, (-1, places.shape[0])).flatten(-2)
    total = x.new_zeros(*entries.shape[:-1], math.prod(padded))
    total = total.scatter_add(-1, places.flatten().expand_as(entries), entries)
    return constant_pad_nd(total.unflatten(-1, padded), [-left, -left, -top, -top])
