"""The types of the pools that are made for each number of dimensions, for editors to show."""

from __future__ import annotations

from typing import Any, Protocol

from ..._dispatch import Tensor
from ..arguments import Sizes


class MaxPoolFunction(Protocol):
    def __call__(
        self,
        input: Tensor,
        kernel_size: Sizes,
        stride: Sizes | None = None,
        padding: Sizes = 0,
        dilation: Sizes = 1,
        ceil_mode: bool = False,
        return_indices: bool = False,
    ) -> Any: ...


class AvgPoolFunction(Protocol):
    def __call__(
        self,
        input: Tensor,
        kernel_size: Sizes,
        stride: Sizes | None = None,
        padding: Sizes = 0,
        ceil_mode: bool = False,
        count_include_pad: bool = True,
        divisor_override: int | None = None,
        *,
        out: Tensor | None = None,
    ) -> Tensor: ...
