"""Turns the numbers of a max pool's winning taps into positions in each flattened channel."""

from __future__ import annotations

from ..._core import Array, Spec, dtypes
from ..._dispatch import Primitive, folding
from ..._kernels.reference import pooling as kernels
from ..._kernels.reference.window import Window
from ..spatial import resized


class WinnerIndices(Primitive):
    window: Window
    channels_last: bool = False
    batch = folding

    def infer(self, winners: Spec) -> Spec:
        return resized(winners, (), self.channels_last, dtypes.int64)

    def forward(self, winners: Array) -> Array:
        return kernels.winner_indices(winners, self.window)
