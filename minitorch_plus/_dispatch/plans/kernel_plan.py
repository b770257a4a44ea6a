"""The plan for a primitive whose results are new memory."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import repeat
from typing import Any

import numpy as np

from ..._core import CPU, HIDDEN, META, SPARSE, UNKNOWN, CooArray, Shape, Spec, namespace_of
from ..._core.strides import is_dense, memory_order
from ..._kernels.allocation import empty, with_idle_memory
from ..._kernels.block import Block
from ..._kernels.pending import pending, waiting, would_wait
from ..._kernels.reference.copying import cast, copy, copy_into
from ..graph.op_node import OpNode
from ..primitive import Primitive
from ..wrapping import Tensor, wrap, wrap_hidden
from .posting_plan import PostingPlan
from .staging import choose_kernel


class KernelPlan(PostingPlan):
    """Runs the kernel, and holds its results to what ``infer`` promised."""

    def __init__(self, op: Primitive, signature: Sequence[Any], results: Any) -> None:
        super().__init__(op, signature, results)
        self.several = type(results) is tuple
        self.specs = results if self.several else (results,)
        given = [item for item in signature if type(item) is Spec]
        # A transfer runs on the side that is no CPU.
        devices = [spec.device for spec in (*filter(None, self.specs), *given[:1])]
        self.device = next((where for where in devices if where.type != "cpu"), devices[0])
        for spec in filter(None, self.specs) if self.device is META else ():
            if UNKNOWN in spec.shape or spec.device is not META:
                raise NotImplementedError(
                    f"the result of {op.name()} depends on values, and meta tensors have none"
                )
        self.context = self.device._context
        self.kernel = choose_kernel(op, signature, self.device)
        self.overwrites = op.may_reuse()
        self.exact = self.device is CPU and hasattr(self.kernel, "is_exact")
        self.choose_to_post(self.device)
        # Such a kernel decides by layouts alone, so gives new memory always or never.
        self.is_steady = self.posts and not any(spec.form for spec in given)
        self.may_borrow = [not self.overwrites] * len(self.specs)
        # For each result, the strides that its arrays have had, and the spec that each then got.
        self.proven: list[dict[Shape, Spec]] = [{} for _ in self.specs]

    def run(self, operands: Sequence[Any], arrays: list[Any], edges: Any) -> Any:
        kernel = self.kernel
        if pending and not self.posts and would_wait(*arrays):
            kernel = self.when_pending()
        try:
            found = self.context().run(kernel, *arrays)
        except MemoryError:
            if self.overwrites:  # an operand may be overwritten by now
                raise
            found = with_idle_memory(self.op.name(), self.context().run, kernel, *arrays)
        if not self.several:
            result = wrap(found, self.results) if self.exact else self._wrap(0, found, arrays)
            if edges is not None and result._dtype._differentiable:
                result._edge = OpNode(self, operands, edges, result), 0, result._spec
            return result
        results: list[Any] = []
        index = 0
        for spec in self.specs:  # enumerate and zip take longer than the rest of the loop
            if spec is None:
                results.append(None)
            elif self.exact:
                results.append(wrap(found[index], spec))
            else:
                results.append(self._wrap(index, found and found[index], arrays))
            index += 1
        if edges is not None:
            OpNode(self, operands, edges, None).lead_to(results)
        return tuple(results)

    def _wrap(self, index: int, array: Any, given: list[Any]) -> Tensor:
        spec = self.specs[index]
        if type(array) is not np.ndarray:
            if array is None:
                return wrap(array, spec)
            if not spec.ndim and type(array) is not CooArray:  # NumPy gives a scalar
                array = namespace_of(spec.device).asarray(array)
        if self.may_borrow[index]:
            if _is_borrowed(array, given):
                array = waiting(copy, array)
            elif self.is_steady:
                self.may_borrow[index] = False
        if known := self.proven[index].get(array.strides):
            return wrap_hidden(array, known) if known.form else wrap(array, known)
        result = self.context().run(waiting, self._conform, array, spec)
        if result._data is array and result._spec.form != SPARSE and UNKNOWN not in spec.shape:
            self.proven[index][array.strides] = result._spec
        return result

    def _conform(self, array: Any, spec: Spec) -> Tensor:
        """A tensor that shows the spec's dtype and strides, whichever the kernel chose."""
        if UNKNOWN in spec.shape:
            spec = spec.like(array.shape)
        if type(array) is CooArray:
            return wrap(array, spec.like(array.shape).stored_as(array.layout))
        if array.dtype != (wanted := spec.dtype._numpy) and (
            spec.dtype._narrow or (array.dtype == np.intp and wanted == np.int64)  # 32-bit indices
        ):
            array = cast(array, wanted)
        if (array.shape, array.dtype) != (spec.shape, spec.dtype._numpy):
            raise AssertionError(f"{self.op} made {array.dtype} {list(array.shape)} for {spec}")
        steps = zip(spec.shape, spec.strides, array.strides, strict=True)
        if not spec.size or all(size == 1 or a == b for size, a, b in steps):
            return wrap(array, spec)
        if spec.c_contiguous and spec.ndim > 2 and is_dense(array):
            return wrap_hidden(array, spec.marked(HIDDEN))
        xp = namespace_of(spec.device)
        return wrap(copy_into(empty(spec.shape, array.dtype, xp, memory_order(spec)), array), spec)


def _is_borrowed(array: Any, given: Sequence[Any]) -> bool:
    """Whether a kernel gave back the memory of an operand, or memory that can't be written."""
    owner = array.base
    if owner is None or isinstance(owner, Block):
        for other in given:  # which is quicker than `any`
            if other is array:
                return type(array) is not CooArray
        return False
    if not getattr(array.flags, "writeable", True):
        return True
    lender: object = getattr(owner, "base", None)
    if type(owner) is np.ndarray and (lender is None or isinstance(lender, Block)):
        # NumPy points every view of such memory straight at its owner.
        return id(owner) in map(id, (*given, *map(getattr, given, repeat("base"), given)))
    return any(type(x) is type(array) and np.may_share_memory(array, x) for x in given)
