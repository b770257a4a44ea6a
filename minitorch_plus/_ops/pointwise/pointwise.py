"""The base of element-wise ops: promotion, broadcasting, layout, ``out=`` and in-place."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from ...core.arrays import Array
from ...core.device import CPU
from ...core.dtype import BOOLEAN, COMPLEX, FLOATING, INTEGER, dtype
from ...core.dtypes import float32, int64
from ...core.promotion import common_dtype, floating
from ...core.strides import broadcast_shape, broadcasts_to
from ...core.tensor_data import TensorData
from ...engine.apply import apply, apply_in_place
from ...engine.layout import is_sparse
from ...engine.link import is_tensor, wrap
from ...engine.op import Op
from ...kernels.reference.elementwise import map_elements, map_into
from ...kernels.reference.sparse_elementwise import map_sparse, map_sparse_into
from ..arguments import as_number, wrap_around
from ..forms import deliver, old_value, overwrite

if TYPE_CHECKING:
    from ..._tensor import Tensor

ANY = frozenset({BOOLEAN, INTEGER, FLOATING, COMPLEX})
NUMBERS = ANY - {BOOLEAN}
REAL = ANY - {COMPLEX}
REAL_NUMBERS = REAL & NUMBERS
INTEGRAL = frozenset({BOOLEAN, INTEGER})
INTEGERS = frozenset({INTEGER})
FLOATS = frozenset({FLOATING})
INEXACT = ANY - INTEGRAL
_WEAK = (float, int, type(None))  # what never changes a floating-point dtype


class Pointwise(Op):
    """An op whose every result element depends on the matching operand elements alone.

    Attributes:
        compute: The function on arrays: a ufunc, or a method. All its array operands have one
            dtype, and the others are Python numbers or None.
        accepts: The categories of dtype, after promotion, on which it is defined.
        to_float: Integers and booleans are first cast to the default dtype.
        keeps_dtype: The result has the operands' dtype (a comparison's, say, does not).
        needs_tensor: At least one operand must be a tensor.
        formula: ``(name, *constants)``, if a tuned kernel knows this function.
    """

    compute: Any
    accepts: ClassVar[frozenset[int]] = ANY
    to_float: ClassVar[bool] = False
    keeps_dtype: ClassVar[bool] = True
    needs_tensor: ClassVar[bool] = True
    formula: tuple[Any, ...] | None = None
    follows_strides = fills_target = True

    def forward(self, *operands: Any) -> Array:
        try:
            return map_elements(self.compute, operands, self.formula)
        except ValueError:
            broadcast_shape(*map(np.shape, operands))  # says which sizes clash
            raise

    def forward_into(self, out: Array, *operands: Any) -> None:
        map_into(out, self.compute, operands, self.formula)

    def forward_sparse(self, *operands: Any) -> Any:
        return map_sparse(type(self).__name__, self.compute, operands)

    def forward_sparse_into(self, out: Array, *operands: Any) -> None:
        map_sparse_into(out, type(self).__name__, self.compute, operands)

    def operand(self, index: int, like: Tensor) -> Tensor:
        """A saved input as a tensor, even if it was a number."""
        value = self.input(index)
        return value if is_tensor(value) else like.new_tensor(value)

    def refuse(self, kind: dtype) -> Exception:
        """The error for a dtype outside ``accepts``."""
        return NotImplementedError(f"{type(self).__name__} is not implemented for {kind}")


def pointwise(op: Pointwise, *operands: Any, out: Tensor | None = None) -> Tensor:
    """Promotes the operands and applies the op. If ``out`` is the first, it works in place."""
    first = operands[0]
    kind = getattr(first, "_dtype", None) or getattr(operands[-1], "_dtype", None)
    agree = type(kind) is dtype and kind.is_floating_point and FLOATING in op.accepts
    for other in operands:
        if getattr(other, "_dtype", None) is not kind and type(other) not in _WEAK:
            agree = False
    promoted = operands if agree or _counts(op, operands) else promote(op, operands)
    if out is None:
        return apply(op, *promoted)
    if out is not first:
        return deliver(apply(op, *promoted), out)
    if promoted[0] is not first or not op.keeps_dtype:
        return overwrite(out, apply(op, old_value(*promoted), *promoted[1:]))
    check_fits(out, promoted[1:])
    return apply_in_place(op, *promoted)


def _counts(op: Pointwise, operands: Sequence[Any]) -> bool:
    """Whether the op is on an int64 tensor and a small int, as for a counter or an index."""
    if len(operands) != 2 or type(operands[1]) is not int or op.to_float:
        return False
    is_long = getattr(operands[0], "_dtype", None) is int64
    return is_long and INTEGER in op.accepts and abs(operands[1]) < 1 << 62


def check_fits(target: Tensor, others: Sequence[Any]) -> None:
    """Raises unless every operand broadcasts to the target of an in-place op."""
    shape = target._values.shape
    for other in others:
        if isinstance(other, TensorData) and (given := other._values.shape) != shape:
            if not broadcasts_to(given, shape):
                raise RuntimeError(
                    f"output with shape {list(shape)} doesn't match the broadcast shape "
                    f"{list(broadcast_shape(shape, given))}"
                )


def promote(op: Pointwise, operands: Sequence[Any]) -> Sequence[Any]:
    """The operands in the dtype in which the op works. Numbers stay numbers."""
    name = f"each operand of {type(op).__name__}"
    given = [
        x if x is None or is_tensor(x) else as_number(x, f"{name}, if no Tensor,") for x in operands
    ]
    kind = common_dtype(*(x for x in given if x is not None))
    if op.to_float:
        kind = floating(kind)
    if kind._category not in op.accepts:
        raise op.refuse(kind)
    if not any(map(is_tensor, given)):
        if op.needs_tensor:
            raise TypeError(f"{type(op).__name__} needs a Tensor among its operands, got {given}")
        given[0] = wrap(np.asarray(given[0], kind._numpy), CPU)
    # A 0-d factor, such as a loss scale of 65536, need not fit the half that it multiplies.
    spared = kind._narrow and kind.is_floating_point and op.widens and op.keeps_dtype
    spared = spared and not any(is_tensor(x) and is_sparse(x) for x in given)
    return [_as_operand(x, kind, spared) for x in given]


def _as_operand(x: Any, kind: dtype, spare_wide_floats: bool) -> Any:
    if not is_tensor(x):
        return x if x is None else wrap_around(x, kind)
    if x._dtype is kind:
        return x
    return x.to(float32 if spare_wide_floats and x._dtype.is_floating_point else kind)


def conj(operand: Any) -> Any:
    """The conjugate of a tensor or a number, for use in a derivative."""
    return operand.conj() if is_tensor(operand) else operand.conjugate()
