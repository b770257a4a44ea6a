"""The in-place form of an element-wise op."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from operator import is_not
from typing import TYPE_CHECKING, Any

import numpy as np

from ..._core import CooArray, namespace
from ..._dispatch import (
    ALL,
    Gradients,
    Kernel,
    OpNode,
    Tensor,
    Write,
    bind,
    broadcasting,
    decomposed,
)
from ..._kernels.reference.copying import copy_into
from ..._kernels.reference.elementwise import map_into
from ..forms import overwrite

if TYPE_CHECKING:
    from .pointwise import Pointwise


class Into(Write):
    """Its operands are those of the op, and then the tensor that takes the result."""

    op: Pointwise
    writes = (-1,)
    saves = ALL
    saves_result = property(lambda self: self.op.saves_result)
    widens = property(lambda self: self.op.widens)
    jvp, batch = decomposed, broadcasting

    def infer(self, *operands: Any) -> Any:
        *given, target = operands
        result = self.op.infer(*given)
        if result is NotImplemented or result.dtype is not target.dtype:
            return NotImplemented
        if result.shape != target.shape:
            raise RuntimeError(
                f"output with shape {list(target.shape)} doesn't match the broadcast shape "
                f"{list(result.shape)}"
            )
        return None

    def decompose(self, *operands: Any) -> Tensor:
        *given, target = operands
        promoted = self.op.promoted(given)
        kept = promoted[0] is given[0] and self.op.result_dtype(target._dtype) is target._dtype
        if kept and any(map(is_not, promoted, given)):
            return bind(self, *promoted, target)
        copies = [x.clone() if x is target else x for x in promoted]
        return overwrite(target, bind(self.op, *copies))

    def kernel(self, *operands: Any) -> Kernel:
        op, compute = self.op, self.op.compute
        most = op.most_for_numpy(operands[:-1])
        few = most is None or (op.is_small(operands[:-1]) and operands[-1].size <= most)
        if few and isinstance(compute, np.ufunc) and compute not in (np.maximum, np.minimum):
            return op.wrapping_ints(compute, operands)  # which takes `out` by position too
        if most is None:
            return op.wrapping_ints(self.forward, operands)
        return self._by_formula(most, operands)

    def queued_kernel(self, *operands: Any) -> Kernel | None:
        return self._by_formula(0, operands) if self.op.may_be_queued(operands[:-1]) else None

    def _by_formula(self, most: int, operands: Sequence[Any]) -> Kernel:
        compute = self.op.compute
        return self.op.by_formula(lambda *xs: map_into(xs[-1], compute, xs[:-1], most), operands)

    def forward(self, *operands: Any) -> None:
        *given, out = operands
        copy_into(out, namespace(out).asarray(self.op.compute(*given)))

    def forward_sparse(self, *operands: Any) -> Any:
        *given, out = operands
        if type(out) is not CooArray:
            return self.op.forward_sparse_into(out, *given)
        return out.overwritten_by(self.op.forward_sparse(*given))

    def saved_inputs(self, wanted: Sequence[object]) -> Iterable[int]:
        return self.op.saved_inputs(wanted)

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        return self.op.vjp(node, grad)

    def name(self) -> str:
        return self.op.name()
