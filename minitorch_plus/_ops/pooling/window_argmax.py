"""Max pooling over listed windows: a search, and then a gather that carries the gradient."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ..._core import Array, Shape, Spec, dtypes, namespace
from ..._dispatch import Batch, Primitive, Tensor, bind, folding
from ..._kernels.reference.window_maximum import window_argmax
from ..spatial import pools_channels_last, resized


class WindowArgmax(Primitive):
    """Any operands after the first are one for each axis, and go to ``table`` too.

    Attributes:
        table: Lists the windows along an axis, as ``window_argmax`` takes them.
        axes: Its arguments for each axis, which start with the input's and the output's length.
    """

    table: Callable[..., Array]
    axes: tuple[Shape, ...]
    differentiable = False

    def infer(self, x: Spec, *samples: Spec) -> Spec:
        return resized(x, tuple(axis[1] for axis in self.axes), kind=dtypes.int64)

    def forward(self, x: Array, *samples: Array) -> Array:
        tables = [self.table(*axis, *samples[i : i + 1]) for i, axis in enumerate(self.axes)]
        return window_argmax(x, [namespace(x).asarray(table) for table in tables])

    def batch(self, batch: Batch) -> Any:
        return folding(self, batch) if len(batch.operands) == 1 else NotImplemented


def window_maxima(op: WindowArgmax, input: Tensor, *samples: Tensor) -> tuple[Tensor, Tensor]:
    """The maxima and their indices."""
    indices, dims = bind(op, input, *samples), len(op.axes)
    maxima = input.flatten(-dims).gather(-1, indices.flatten(-dims)).view(indices.shape)
    if dims < 3 and pools_channels_last(input._spec, dims):
        maxima, indices = (y.movedim(1, -1).contiguous().movedim(-1, 1) for y in (maxima, indices))
    return maxima, indices
