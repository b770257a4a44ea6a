"""Which dtype a mix of dtypes gives. NumPy's answers differ, so none of its rules is used."""

from __future__ import annotations

from functools import cache

import numpy as np

from . import dtypes
from .dtype import FLOATING, INTEGER, QUANTIZED, dtype
from .dtypes import DTypeLike, as_dtype
from .spec import Spec
from .tensor_data import TensorData

_WIDE_UNSIGNED = (dtypes.uint16, dtypes.uint32, dtypes.uint64)


@cache
def promote_types(type1: DTypeLike, type2: DTypeLike) -> dtype:
    """The smallest dtype of the higher category that suits both.

    The categories are, from the lowest, boolean, integer, floating point and complex.

    Args:
        type1, type2: The two dtypes, in either order.

    Example:
        >>> torch.promote_types(torch.int64, torch.float16)
        torch.float16
    """
    low, high = sorted(map(as_dtype, (type1, type2)), key=lambda d: (d._category, d.itemsize))
    if low is high:
        return low
    if not (_promotes(low, high) and _promotes(high, low)):
        raise RuntimeError(f"there is no promotion between {low} and {high}")
    if high.is_complex and low._category >= FLOATING:
        return promote_types(low.to_real(), high.to_real()).to_complex()
    if (low._category, low.itemsize) == (high._category, high.itemsize):
        return dtypes.float32 if low.is_floating_point else dtypes.int16
    return high


def _promotes(one: dtype, other: dtype) -> bool:
    if one in _WIDE_UNSIGNED:
        return other.is_floating_point
    return one._category != QUANTIZED and not (one.is_floating_point and one.itemsize == 1)


def scalar_dtype(value: object) -> dtype:
    """The dtype that a Python number has on its own."""
    if isinstance(value, bool):
        return dtypes.bool_
    if isinstance(value, int):
        return dtypes.int64
    if isinstance(value, float):
        return dtypes.get_default_dtype()
    if isinstance(value, complex):
        return dtypes.get_default_dtype().to_complex()
    raise TypeError(f"expected a Tensor or a number, not {type(value).__name__}")


def common_dtype(*operands: object) -> dtype:
    """The dtype of an element-wise result.

    Tensors with dimensions outrank 0-d tensors, which outrank Python numbers. A lower rank
    counts only if its category is higher.
    """
    ranks: list[dtype | None] = [None, None, None]
    for operand in operands:
        spec = operand._spec if isinstance(operand, TensorData) else operand
        if type(spec) is Spec:
            rank, found = (2 if spec.ndim else 1), spec.dtype
        else:
            rank, found = 0, scalar_dtype(operand)
        earlier = ranks[rank]
        ranks[rank] = found if earlier is None else promote_types(earlier, found)
    result, *stronger = (found for found in ranks if found is not None)
    for strong in stronger:
        if strong._category >= result._category:
            result = strong
        elif strong.is_floating_point and result.is_complex:
            result = strong.to_complex()
    return result


def result_type(tensor: object, other: object) -> dtype:
    """The dtype of ``tensor + other``, where each is a tensor or a Python number.

    Example:
        >>> torch.result_type(torch.ones(2, dtype=torch.int8), 2.5)
        torch.float32
    """
    return common_dtype(*(x.item() if isinstance(x, np.generic) else x for x in (tensor, other)))


def floating(given: dtype) -> dtype:
    """The dtype in which to take, say, a square root: integers become the default dtype."""
    return dtypes.get_default_dtype() if given._category <= INTEGER else given


def can_cast(from_: DTypeLike, to: DTypeLike) -> bool:
    """Whether a result may be written to ``to``: never into a lower category.

    Example:
        >>> torch.can_cast(torch.float64, torch.float32), torch.can_cast(torch.float32, torch.int64)
        (True, False)
    """
    source, target = as_dtype(from_)._category, as_dtype(to)._category
    return source <= target
