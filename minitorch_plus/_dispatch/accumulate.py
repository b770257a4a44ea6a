"""How the backward pass adds one gradient to another."""

from __future__ import annotations

import operator
from typing import TYPE_CHECKING, Any

import numpy as np

from .._core import CPU, Array, Spec
from .._core.storage import strided_view
from .._kernels.reference.elementwise import SMALL, map_into
from .bind import bind
from .fused import Fused
from .primitive import Kernel, marked
from .wrapping import Tensor
from .write import Write

if TYPE_CHECKING:
    from .view_primitive import ViewPrimitive


class Accumulate(Write, Fused):
    """Adds its second operand to a view of a private buffer. The ints of the view follow."""

    view: ViewPrimitive
    guarded = widens_on_gpu = False

    def infer(self, total: Spec, grad: Spec, *places: type) -> Any:
        widened = total.dtype._narrow and total.device is CPU  # whole, for each small part
        direct = total.c_contiguous and total.size and not (total.form or widened)
        return None if direct else NotImplemented

    def decompose(self, total: Tensor, grad: Tensor, *places: int) -> Tensor:
        part = bind(self.view, total, *places)
        if part._view is not None:
            part._view.frozen = None
        part.add_(grad)
        return total

    def kernel(self, total: Spec, grad: Spec, *places: type) -> Kernel:
        add: Kernel = _add if grad.size > SMALL else operator.iadd
        view = self.view
        part, fixed = view.infer(total, *places), None if places else view.start(total)

        def add_to_view(whole: Array, grad: Array, *places: int) -> None:
            start = (view.start(total, *places) if fixed is None else fixed) if part.size else 0
            add(strided_view(whole, grad.dtype, part.shape, part.strides, start), grad)

        return marked(add_to_view, launches_once=grad.size > SMALL, numbers_vary=False)


def _add(total: Array, grad: Array) -> None:
    map_into(total, np.add, (total, grad))
