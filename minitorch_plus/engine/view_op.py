"""The base of operations whose result shares its input's memory."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..core.arrays import Array
from ..core.dtypes import dtype_of
from .link import alias
from .op import Op
from .view import MADE_WITHOUT_GRAD, View

if TYPE_CHECKING:
    from .._tensor import Tensor


class ViewOp(Op):
    """``forward`` takes one array and returns a view of it, never a copy.

    Attributes:
        frozen: Why writes through the result can't be differentiated, if they can't.
    """

    widens = False
    gives_view = True
    frozen: str | None = None

    def _wrap_view(self, array: Array, source: Tensor, recording: bool) -> Tensor:
        tensor = alias(source)
        tensor._data = array
        if array.dtype is not tensor._dtype._numpy and array.dtype != source._data.dtype:
            tensor._dtype = dtype_of(array.dtype)
        if self.differentiable:
            frozen = self.frozen if recording else MADE_WITHOUT_GRAD
            parent = source._view
            if parent is None:
                tensor._view = View(source, frozen)
            else:
                tensor._view = View(parent.base, frozen or parent.frozen)
        return tensor
