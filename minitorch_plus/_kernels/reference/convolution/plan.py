"""Which algorithm runs each pass of a convolution."""

from __future__ import annotations

import functools
import math
import time
from types import ModuleType
from typing import Any

import numpy as np

from ...._core import Array, namespace
from ...allocation import zeros
from ...cuda.precision import as_convolution
from ...dispatch import why_untuned
from ...switches import times_convolutions
from ...widening import wide
from . import direct, fft, im2col, implicit_gemm, in_halves, pointwise, winograd, winograd_2x2
from .geometry import Geometry
from .workspace import SLACK, Workspace

ALGORITHMS: dict[str, ModuleType] = {
    "gemm": im2col, "implicit_gemm": implicit_gemm, "direct": direct, "fft": fft,
    "winograd": winograd, "winograd_2x2": winograd_2x2,
}  # fmt: skip
TIMED = ("gemm", "direct")  # those that have a GPU's kernels
REHEARSED = ("implicit_gemm", "direct", "winograd_2x2")  # whose tuned forms work only in steps
PASSES = ("forward", "backward_data", "backward_filter")
FEW_CHANNELS, MANY_FILTERS = 4, 6  # in a group, and for each channel
WIDE_GROUP = 8  # filters for one channel, which are enough to make a product of
PACKING_COST = 12  # of one element of the weight, in multiply-adds
Operands = tuple[Array, Array] | tuple[Array, Array, Array | None]  # the third is a bias


class Plan:
    """A geometry and a dtype, with an algorithm for each pass."""

    def __init__(
        self, geometry: Geometry, dtype: np.dtype[Any], choices: tuple[str, ...], xp: Any = np
    ) -> None:
        self.geometry, self.dtype, self.xp = geometry, dtype, xp
        self.is_tuned = xp is np and dtype == np.float32 and not why_untuned()
        self.in_halves = xp is np and wide(dtype) != dtype
        self.is_empty = 0 in (*geometry.input_shape, *geometry.output_shape)
        x, weight, y = geometry.input_shape, geometry.weight_shape, geometry.output_shape
        # For each pass: the shapes of the two arrays that it takes, and of its result.
        self.shapes = dict(
            zip(PASSES, [(x, weight, y), (y, weight, x), (x, y, weight)], strict=True)
        )
        self.algorithms = {
            name: self._automatic(name) if choice == "auto" else self._checked(name, choice)
            for name, choice in zip(PASSES, choices, strict=True)
        }

    @property
    def workspace_bytes(self) -> int:
        if self.is_empty:
            return 0
        needs = (ALGORITHMS[a].workspace_elements(self.geometry) for a in self.algorithms.values())
        return int(max(needs)) * self.dtype.itemsize + SLACK

    def forward(
        self, x: Array, weight: Array, bias: Array | None = None, block: Array | None = None
    ) -> Array:
        y = self._run("forward", (x, weight, bias), block)
        if self.is_empty and bias is not None:
            y += bias.reshape(-1, *[1] * (y.ndim - 2))
        return y

    def backward_data(self, grad: Array, weight: Array, block: Array | None = None) -> Array:
        return self._run("backward_data", (grad, weight), block)

    def backward_filter(self, x: Array, grad: Array, block: Array | None = None) -> Array:
        return self._run("backward_filter", (x, grad), block)

    def launches_once(self, name: str) -> bool:
        """Whether a pass is fit for ``rehearsal``."""
        tuned = self.is_tuned and self.algorithms[name] in REHEARSED
        return not self.is_empty and (tuned or self.in_halves)

    def operand_shapes(self, name: str) -> tuple[tuple[int, ...], ...]:
        """The shapes of the two arrays that a pass takes."""
        return self.shapes[name][:2]

    def prefers_row_major(self, *images: Array) -> bool:
        """Whether the weight's gradient takes these operands row-major, or else channels-last."""
        if self.in_halves:
            return False
        by_planes = self.is_tuned and self.algorithms["backward_filter"] == "direct"
        return (direct.suits_planes if by_planes else pointwise.suits)(self.geometry, *images)

    def _run(self, name: str, arrays: Operands, block: Array | None) -> Array:
        # Compiled kernels trust the geometry, and a saved tensor's `.data` can be replaced.
        given, wanted = (arrays[0].shape, arrays[1].shape), self.shapes[name][:2]
        if given != wanted:
            raise RuntimeError(f"this convolution's {name} takes shapes {wanted}, not {given}")
        if self.is_empty:
            return zeros(self.shapes[name][2], self.dtype, self.xp)
        if self.in_halves:
            return getattr(in_halves, name)(*arrays, self.geometry)
        run = getattr(ALGORITHMS[self.algorithms[name]], name)
        if self.xp is not np:
            run = functools.partial(as_convolution, run)
        return run(*arrays, self.geometry, Workspace(block))

    def _why_not(self, name: str, choice: str) -> str | None:
        kinds = {"fft": "fc", "winograd": "fc", "winograd_2x2": "f"}.get(choice, self.dtype.kind)
        if self.dtype.kind not in kinds:
            return f"it needs {'' if 'c' in kinds else 'real '}floating point, not {self.dtype}"
        if not hasattr(ALGORITHMS[choice], name):
            return "it has no such pass"
        return ALGORITHMS[choice].why_not(self.geometry)

    def _checked(self, name: str, choice: str) -> str:
        if choice not in ALGORITHMS:
            raise ValueError(f"{name} must be 'auto' or one of {list(ALGORITHMS)}, not {choice!r}")
        if reason := self._why_not(name, choice):
            raise ValueError(f"the {choice!r} algorithm does not apply to {name}: {reason}")
        return choice

    def _automatic(self, name: str) -> str:
        g, tuned = self.geometry, self.is_tuned
        if self.xp is not np and times_convolutions() and not self.is_empty:
            return min(TIMED, key=functools.partial(self._seconds, name))
        depthwise = g.groups == g.channels > 1 or (tuned and direct.suits_planes(g))
        if depthwise and not (tuned and g.filters // g.groups >= WIDE_GROUP):
            return "direct"
        if not tuned:
            return "gemm"
        few = g.channels // g.groups <= FEW_CHANNELS and g.filters >= MANY_FILTERS * g.channels
        if name == "backward_data" and few and g.taps > 1:
            return "gemm"  # whose product has a column for each tap too, which fills the vectors
        if not self._why_not(name, "winograd_2x2") and min(g.channels, g.filters) >= 16:
            plain = (g.pixels + PACKING_COST) * math.prod(g.weight_shape)
            if winograd.cost(g, winograd_2x2.SIDE) < plain:
                return "winograd_2x2"
        return "implicit_gemm"

    def _seconds(self, name: str, choice: str) -> float:
        arrays = [zeros(shape, self.dtype, self.xp) for shape in self.operand_shapes(name)]
        run, best = getattr(ALGORITHMS[choice], name), math.inf
        for _ in range(3):  # the first may compile
            start = time.perf_counter()
            result = run(*arrays, *[None] * (name == "forward"), self.geometry, Workspace())
            result[(0,) * result.ndim].item()  # waits for a device
            best = min(best, time.perf_counter() - start)
        return best


@functools.lru_cache(maxsize=512)
def _remembered(geometry: Geometry, dtype: np.dtype[Any], xp: Any, *settings: object) -> Plan:
    return Plan(geometry, dtype, ("auto",) * 3, xp)


def automatic_plan(geometry: Geometry, like: Array) -> Plan:
    """The plan for arrays like this one. The most recent are remembered."""
    return _remembered(geometry, like.dtype, namespace(like), times_convolutions(), why_untuned())
