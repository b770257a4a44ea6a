"""The base of element-wise ops: promotion, broadcasting, layout, ``out=`` and in-place."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import partial, reduce
from operator import add, mul, sub, truediv
from typing import Any, ClassVar, cast

import numpy as np

from ..._core import CPU, HIDDEN, PLAIN, SPARSE, Array, Shape, Spec, TensorData, spec_of, state
from ..._core.dtype import BOOLEAN, COMPLEX, FLOATING, INTEGER, dtype
from ..._core.dtypes import float32
from ..._core.promotion import common_dtype, floating
from ..._core.strides import broadcast_shape, is_dense_in, is_permuted, memory_order
from ..._dispatch import Kernel, OpNode, Primitive, Tensor, bind, broadcasting, exact, is_tensor
from ..._dispatch.filled import Filled
from ..._dispatch.graph.writes import check_apart, check_history_can_change
from ..._dispatch.memory import fork, succeed
from ..._dispatch.primitive import marked
from ..._kernels.allocation import empty
from ..._kernels.ir import formula_of
from ..._kernels.ir.formula import Formula, is_long, is_reproducible
from ..._kernels.reference.elementwise import FEW, SMALL, SOME, laid_out_like, map_into, new_result
from ..._kernels.reference.sparse_elementwise import map_sparse, map_sparse_into
from ..arguments import as_number, wrap_around
from ..forms import deliver, overwrite
from .into import Into

ANY = frozenset({BOOLEAN, INTEGER, FLOATING, COMPLEX})
NUMBERS = ANY - {BOOLEAN}
REAL = ANY - {COMPLEX}
REAL_NUMBERS = REAL & NUMBERS
INTEGRAL = frozenset({BOOLEAN, INTEGER})
INTEGERS = frozenset({INTEGER})
FLOATS = frozenset({FLOATING})
INEXACT = ANY - INTEGRAL
_CHANNELS_LAST = 0, 2, 3, 1
# NumPy's arithmetic on its scalars is twice as quick as a ufunc on 0-d arrays.
_ON_SCALARS: dict[Any, Kernel] = {
    np.add: add,
    np.subtract: sub,
    np.multiply: mul,
    np.divide: truediv,
}
_NUMBERS = (bool, int, float, complex)


class Pointwise(Primitive):
    """An op whose every result element depends on the matching operand elements alone.

    Attributes:
        compute: The function on arrays: a ufunc, or a method. All its array operands have one
            dtype, and the others are Python numbers. It is also the formula of the op's tuned
            kernels, if it does nothing but what ``_kernels/ir`` knows.
        accepts: The categories of dtype, after promotion, on which it is defined.
        to_float: Integers and booleans are first cast to the default dtype.
        needs_tensor: At least one operand must be a tensor.
        unpromoted: The operands that keep their own dtypes, such as a mask.
        optional: The operands that may be None.
    """

    compute: ClassVar[Any]
    accepts: ClassVar[frozenset[int]] = ANY
    to_float: ClassVar[bool] = False
    needs_tensor: ClassVar[bool] = True
    unpromoted: ClassVar[Sequence[int]] = ()
    optional: ClassVar[Sequence[int]] = ()
    batch = broadcasting

    def result_dtype(self, kind: dtype) -> dtype:
        return kind

    def refuse(self, kind: dtype) -> Exception:
        """The error for a dtype outside ``accepts``."""
        return NotImplementedError(f"{self.name()} is not implemented for {kind}")

    def infer(self, *operands: Any) -> Any:
        if any(type(x) is not Spec and x is not None and x not in _NUMBERS for x in operands):
            return NotImplemented
        kind, casts = self._promotion([x() if x in _NUMBERS else x for x in operands])
        if casts:
            return NotImplemented
        specs = [x for x in operands if type(x) is Spec]
        shape = broadcast_shape(*[spec.shape for spec in specs])
        return specs[0].like(shape, self.result_dtype(kind), self._order(operands, specs))

    def _order(self, operands: Sequence[Any], specs: Sequence[Spec]) -> Shape | None:
        if not any(map(is_permuted, specs)):
            return None
        shape = specs[0].shape
        if len(shape) == 4 and all(getattr(x, "shape", 0) == shape for x in operands):
            if all(is_dense_in(spec, _CHANNELS_LAST) for spec in specs):
                return _CHANNELS_LAST  # whatever the strides of size 1 say
        return memory_order(*specs)

    def _promotion(self, operands: Sequence[Any]) -> tuple[dtype, dict[int, dtype]]:
        """For specs and numbers: the dtype in which the op works, and the casts that it needs."""
        for place, x in enumerate(operands):
            if x is None and place not in self.optional:
                raise TypeError(
                    f"an operand of {self.name()} must be a Tensor or a Number, not None"
                )
        given = {i: x for i, x in enumerate(operands) if x is not None and i not in self.unpromoted}
        kind = common_dtype(*given.values())
        kind = floating(kind) if self.to_float else kind
        if kind._category not in self.accepts:
            raise self.refuse(kind)
        specs = {place: x for place, x in given.items() if type(x) is Spec}
        if not specs:
            if self.needs_tensor:
                raise TypeError(f"{self.name()} needs a Tensor among its operands")
            return kind, {min(given): kind}
        # A 0-d factor, such as a loss scale of 65536, need not fit the half that it multiplies.
        spared = kind._narrow and kind.is_floating_point and self.widens
        spared &= self.result_dtype(kind) is kind and all(x.form != SPARSE for x in specs.values())
        if kind is float32 and self.widens and not self.saves:  # so no derivative meets a half
            specs = {place: x for place, x in specs.items() if not _is_widened_as_read(x)}
        wanted = {
            place: float32 if spared and x.dtype.is_floating_point else kind
            for place, x in specs.items()
            if x.dtype is not kind
        }
        return kind, {place: to for place, to in wanted.items() if specs[place].dtype is not to}

    def promoted(self, operands: Sequence[Any]) -> list[Any]:
        """The operands in the dtypes in which the op takes them. Numbers stay numbers."""
        name = f"each operand of {self.name()}, if no Tensor,"
        given: list[Any] = [
            x if x is None or is_tensor(x) else as_number(x, name) for x in operands
        ]
        casts = self._promotion([getattr(x, "_spec", x) for x in given])[1]
        for place, kind in casts.items():
            x = given[place]
            if is_tensor(x):
                given[place] = x.to(kind)
            else:
                given[place] = bind(Filled(spec_of((), kind, CPU)), wrap_around(x, kind))
        return given

    def decompose(self, *operands: Any) -> Tensor:
        return bind(self, *self.promoted(operands))

    def kernel(self, *operands: Any) -> Kernel:
        if self.is_small(operands):
            return self._kernel_for_few(operands)
        if (most := self.most_for_numpy(operands)) is None:
            return self.wrapping_ints(self.forward, operands)
        return self.by_formula(partial(self.fused, self._allocator(operands), most), operands)

    def queued_kernel(self, *operands: Any) -> Kernel | None:
        if not self.may_be_queued(operands):
            return None
        return self.by_formula(partial(self.fused, self._allocator(operands), 0), operands)

    def may_be_queued(self, operands: Sequence[Any]) -> bool:
        """Whether the job is left to NumPy, and its formula would give the same bits."""
        floats = all(x.dtype.is_floating_point and x.size for x in operands if type(x) is Spec)
        formula = self._formula(operands) if floats and self.widens else None
        return formula is not None and is_reproducible(formula.text) and self.is_small(operands)

    def by_formula(self, kernel: Kernel, operands: Sequence[Any]) -> Kernel:
        """Marks a kernel that only calls ``map_into``, and so takes 16-bit floats as they lie."""
        floats = all(x.dtype.is_floating_point for x in operands if type(x) is Spec)
        vary = floats and isinstance(self.compute, np.ufunc)  # others may branch on their numbers
        kernel = self.wrapping_ints(kernel, operands)
        return marked(kernel, launches_once=True, numbers_vary=vary, widens=False)

    def _kernel_for_few(self, operands: Sequence[Any]) -> Kernel:
        """The shortest way to ``compute``."""
        numbers = all(type(x) is Spec and not x.ndim and x.device is CPU for x in operands)
        if numbers and operands[0].dtype.is_floating_point and self.compute in _ON_SCALARS:
            on_scalars = _ON_SCALARS[self.compute]
            return exact(lambda a, b: np.asarray(on_scalars(a[()], b[()])))
        specs = [x for x in operands if type(x) is Spec]
        halves = [x for x in specs if x.dtype._narrow and x.dtype.is_floating_point]
        if self.widens and any(x.ndim and x.device is CPU for x in halves):
            kind = self.infer(*operands).dtype._numpy
            return marked(exact(partial(_in_float32, self.compute, kind)), widens=False)
        plain = all(x.c_contiguous and x.dtype.is_floating_point for x in specs) and specs[0].ndim
        kernel = self.wrapping_ints(self.compute, operands)
        return exact(kernel) if plain and isinstance(kernel, np.ufunc) else kernel

    def _allocator(self, operands: Sequence[Any]) -> Kernel:
        """What makes the result's memory from the arrays, whose order a spec may hide."""
        result = self.infer(*operands)
        shape, kind = result.shape, result.dtype._numpy
        if all(
            x.device is CPU and not (x.form or is_permuted(x)) for x in operands if type(x) is Spec
        ):
            return lambda arrays: empty(shape, kind)
        return lambda arrays: new_result(arrays, kind)

    def _formula(self, operands: Sequence[Any]) -> Formula | None:
        return formula_of(self.compute, [x if x is None else _sample(x) for x in operands])[0]

    def most_for_numpy(self, operands: Sequence[Any]) -> int | None:
        """How many elements are too few for a tuned kernel; None if there is no formula."""
        if (formula := self._formula(operands)) is None:
            return None
        specs = [x for x in operands if type(x) is Spec]
        in_steps = not isinstance(self.compute, np.ufunc) or any(x.dtype._narrow for x in specs)
        if in_steps and any(x.device is not CPU for x in specs):
            return -1  # CuPy would launch a kernel for each step, and for each cast
        if "erf" in formula.text or formula.text.count("\n") > 12:
            return FEW
        return SOME if in_steps and is_long(formula.text) else SMALL

    def is_small(self, operands: Sequence[Any]) -> bool:
        """Whether nothing beats calling ``compute``."""
        most = self.most_for_numpy(operands) or SMALL
        specs = [x for x in operands if type(x) is Spec]
        size = math.prod(broadcast_shape(*[x.shape for x in specs]))
        return size <= most and all(x.form == PLAIN and not is_permuted(x) for x in specs)

    def wrapping_ints(self, kernel: Kernel, operands: Sequence[Any]) -> Kernel:
        """The kernel, given Python ints that have wrapped around as its arrays' elements would."""
        kinds = [x.dtype for x in operands if type(x) is Spec and x.dtype._category == INTEGER]
        if not kinds or int not in operands:
            return kernel
        return lambda *arrays: kernel(*[wrap_around(x, kinds[0]) for x in arrays])

    def forward(self, *operands: Any) -> Array:
        return laid_out_like(self.compute(*operands), operands)

    def fused(self, allocate: Kernel, most: int, *operands: Any) -> Array:
        """``forward`` for an op that has a formula. Operands of 16 bits come as they are."""
        return map_into(allocate(operands), self.compute, operands, most)

    def forward_sparse(self, *operands: Any) -> Any:
        return map_sparse(self.name(), self.compute, operands)

    def forward_sparse_into(self, out: Array, *operands: Any) -> None:
        map_sparse_into(out, self.name(), self.compute, operands)

    def jvp(self, node: OpNode, *tangents: Tensor | None) -> Any:
        """For real numbers the Jacobian is diagonal, and so ``vjp`` serves for each operand."""
        y, terms = node.result(), list[Any]()
        if any(type(x) is Spec and x.dtype.is_complex for x in (y._spec, *node.plan.signature)):
            return NotImplemented
        for at, tangent in enumerate(tangents):
            if tangent is not None:
                whole = tangent if tangent.shape == y.shape else tangent.expand(y.shape)
                found: Any = self.vjp(cast(Any, node).wanting(at), whole.to(y._dtype))
                terms += (found if type(found) in (tuple, list) else [found])[at : at + 1]
        terms = [term for term in terms if term is not None]
        return reduce(add, terms) if terms else None


def _is_widened_as_read(x: Spec) -> bool:
    halves = x.dtype._narrow and x.dtype.is_floating_point
    return halves and x.device.type == "cuda" and x.form != SPARSE


def _in_float32(compute: Kernel, kind: Any, *operands: Any) -> Array:
    """The quickest way with a few 16-bit floats."""
    wide = [
        x.astype(np.float32) if type(x) is np.ndarray and x.dtype.kind in "fV" else x
        for x in operands
    ]
    return compute(*wide).astype(kind, "C")


def _sample(operand: Any) -> Any:
    return np.empty(0, operand.dtype._numpy) if type(operand) is Spec else operand(3)


def pointwise(op: Pointwise, *operands: Any, out: Tensor | None = None) -> Tensor:
    """Binds the op. If ``out`` is the first operand, it works in place."""
    if out is None:
        return bind(op, *operands)
    if out is not operands[0]:
        if is_tensor(out):
            check_apart(out, operands)
        return deliver(bind(op, *operands), out)
    if op.saves and state.grad_enabled:
        wanted = [is_tensor(x) and x.requires_grad for x in operands]
        if any(wanted) and 0 in op.saved_inputs(wanted):  # the value that is about to be lost
            check_history_can_change(out, True)
            if len(operands) == 1 and out._spec.form == HIDDEN and not op.saves_result:
                result = bind(op, fork(out))
                return succeed(out, result) if result.dtype is out.dtype else overwrite(out, result)
            operands = out.clone(), *operands[1:]
    return bind(Into(op), *operands, out)


def operand(node: OpNode, index: int, like: Tensor) -> Tensor:
    """A saved operand as a tensor, even if it was a number."""
    value = node.input(index)
    return value if is_tensor(value) else like.new_tensor(value)


def conj(operand: Any) -> Any:
    """The conjugate of a tensor or a number, for use in a derivative."""
    if isinstance(operand, TensorData):
        return operand.conj() if operand._dtype.is_complex else operand  # type: ignore[attr-defined]
    return operand.conjugate()
