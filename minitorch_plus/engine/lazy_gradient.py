"""A gradient that is zero nearly everywhere."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from ..core.arrays import Array, namespace_of, quiet
from ..kernels.allocation import empty
from ..kernels.reference.copying import fill_zeros
from .link import wrap

if TYPE_CHECKING:
    from .._tensor import Tensor
    from ..core.device import device
    from .node import Edge


class LazyGradient:
    """Stands for the gradient of a slice or an index, as the function that adds it to an array.

    All such gradients of one tensor go into one buffer. Were each a dense tensor of its own, a
    loop over ``x[t]`` would take quadratic time. It has no history, so a derivative may return
    it only while no graph is being recorded.
    """

    def __init__(self, add_to: Callable[[Array], object], where: device) -> None:
        self.add_to = add_to
        self.device = where

    def dense(self, edge: Edge) -> Tensor:
        """The whole gradient, as a new tensor."""
        array = fill_zeros(empty(edge[2], edge[3]._numpy, namespace_of(self.device)))
        quiet().run(self.add_to, array)
        return wrap(array, self.device)
