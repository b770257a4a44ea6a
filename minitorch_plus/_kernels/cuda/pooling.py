"""Max and average pooling, in up to three dimensions."""

from __future__ import annotations

import functools
import math
from typing import Any

import numpy as np

from ..._core import Array, Shape, namespace
from ..allocation import empty, empty_like
from ..reference.window import Window
from ..widening import wide
from .launch import floats, over_elements
from .layouts import dense, image_order, in_order

MOST_DIMS = 3


@functools.lru_cache(maxsize=512)
def packed(window: Window) -> Array:
    """The window as the C struct, with leading dimensions of size 1."""
    missing = MOST_DIMS - len(window.size)
    rows = [
        [int(name != "padding")] * missing + list(field)
        for name, field in zip(Window._fields, window, strict=True)
    ]
    return np.array([(rows,)], [("fields", np.int64, (len(rows), MOST_DIMS))])


def _takes(x: Array, window: Window) -> bool:
    return floats(x) and len(window.size) <= MOST_DIMS


def _prepared(x: Array, spatial: Shape) -> tuple[Array, Array, Shape]:
    """``x`` made dense, a result in the same layout, and that layout."""
    order = image_order(x) if x.ndim == len(spatial) + 2 else tuple(range(x.ndim))
    shape = x.shape[: -len(spatial)] + spatial
    return in_order(x, order), empty(shape, x.dtype, namespace(x), order), order


def _run(kernel: str, x: Array, y: Array, extra: Array, window: Window, order: Shape) -> Array:
    inner = 1 if order[-1] == x.ndim - 1 else x.shape[1]
    over_elements(f"pooling.{kernel}", x, y.size, x, y, extra, packed(window), y.size, inner)
    return y


def max_pool(x: Array, window: Window) -> Any:
    if not _takes(x, window) or math.prod(window.kernel) > 256:
        return NotImplemented
    x, y, order = _prepared(x, window.output)
    winners = empty_like(y, np.uint8)
    return _run("max_pool", x, y, winners, window, order), winners


def max_pool_backward(grad: Array, winners: Array, window: Window) -> Array:
    if not _takes(grad, window) or winners.itemsize > 1:
        return NotImplemented
    grad, grad_x, order = _prepared(grad, window.size)
    return _run("max_pool_backward", grad, grad_x, in_order(winners, order), window, order)


def _average(kernel: str, x: Array, spatial: Shape, window: Window, divisors: Array) -> Array:
    if not _takes(x, window):
        return NotImplemented
    x, y, order = _prepared(x, spatial)
    return _run(kernel, x, y, dense(divisors.astype(wide(x.dtype), copy=False)), window, order)


def avg_pool(x: Array, window: Window, divisors: Array) -> Array:
    return _average("avg_pool", x, window.output, window, divisors)


def avg_pool_backward(grad: Array, window: Window, divisors: Array) -> Array:
    return _average("avg_pool_backward", grad, window.size, window, divisors)
