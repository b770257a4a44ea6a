"""A gradient that is zero nearly everywhere."""

from __future__ import annotations

from collections.abc import Callable

from ..wrapping import Tensor


class LazyGradient:
    """Stands for the gradient of a slice or an index, as the function that adds it to a tensor.

    All such gradients of one tensor go into one buffer. Were each a dense tensor of its own, a
    loop over ``x[t]`` would take quadratic time.
    """

    _spec = None  # so that it is like no tensor

    def __init__(self, add_to: Callable[[Tensor], object]) -> None:
        self.add_to = add_to
