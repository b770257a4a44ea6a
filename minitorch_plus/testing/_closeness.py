"""Compares tensors, and says where they differ."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from .._core import dtypes
from .._core.promotion import promote_types
from .._ops.exports import as_tensor
from .._tensor import Tensor

# (rtol, atol). Other dtypes must match exactly.
_TOLERANCES = {
    dtypes.float16: (1e-3, 1e-5),
    dtypes.bfloat16: (1.6e-2, 1e-5),
    dtypes.float32: (1.3e-6, 1e-5),
    dtypes.float64: (1e-7, 1e-7),
    dtypes.complex32: (1e-3, 1e-5),
    dtypes.complex64: (1.3e-6, 1e-5),
    dtypes.complex128: (1e-7, 1e-7),
}


def assert_close(
    actual: Any,
    expected: Any,
    *,
    rtol: float | None = None,
    atol: float | None = None,
    equal_nan: bool = False,
    check_device: bool = True,
    check_dtype: bool = True,
    check_layout: bool = True,
    check_stride: bool = False,
    msg: str | Callable[[str], str] | None = None,
) -> None:
    """Raises ``AssertionError`` unless ``|actual - expected| <= atol + rtol * |expected|``.

    Args:
        actual, expected: Tensors of one shape, arrays or numbers, or sequences and mappings of
            them.
        rtol, atol: The tolerances, which are given together, or else follow the dtype.
        equal_nan: Whether NaN matches NaN.
        check_device, check_dtype, check_layout, check_stride: Whether that must match too.
        msg: Replaces the message, or is a function of it.

    Example:
        >>> torch.testing.assert_close(torch.tensor([0.1]) * 3, torch.tensor([0.3]))
    """
    if (rtol is None) != (atol is None):
        raise ValueError(f"give both rtol and atol or neither, not rtol={rtol} and atol={atol}")
    wanted = {"device": check_device, "dtype": check_dtype, "layout": check_layout}
    attributes = ["shape", *(name for name in wanted if wanted[name])]

    def difference(a: Any, b: Any) -> str | None:
        if isinstance(a, Mapping) and isinstance(b, Mapping):
            if a.keys() != b.keys():
                return f"The keys of the mappings do not match: {list(a)} != {list(b)}"
            keys: Any = a
        elif isinstance(a, Sequence) and isinstance(b, Sequence) and not isinstance(a, str):
            if len(a) != len(b):
                return f"The length of the sequences mismatch: {len(a)} != {len(b)}"
            keys = range(len(a))
        elif a is None or b is None:
            return None if a is b else f"None mismatch: {a} is not {b}"
        else:
            a, b = _as_tensor(a), _as_tensor(b)
            for name in attributes:
                if (ours := getattr(a, name)) != (theirs := getattr(b, name)):
                    return f"The values for attribute {name!r} do not match: {ours} != {theirs}."
            if check_stride and a.stride() != b.stride():
                return f"The strides do not match: {a.stride()} != {b.stride()}."
            return _value_difference(a, b, rtol, atol, equal_nan)
        for key in keys:
            if found := difference(a[key], b[key]):
                return f"{found}\nThe failure occurred for item [{key!r}]"
        return None

    if found := difference(actual, expected):
        raise AssertionError(found if msg is None else msg(found) if callable(msg) else msg)


def _as_tensor(value: Any) -> Tensor:
    exact: dict[type, Any] = {float: dtypes.float64, complex: dtypes.complex128}
    return as_tensor(value, dtype=exact.get(type(value))).detach()


def _value_difference(
    a: Tensor, b: Tensor, rtol: float | None, atol: float | None, equal_nan: bool
) -> str | None:
    if rtol is None or atol is None:
        rtol, atol = max(_TOLERANCES.get(tensor.dtype, (0, 0)) for tensor in (a, b))
    common = promote_types(a.dtype, b.dtype)
    a, b = (tensor.to_dense().to("cpu", common) for tensor in (a, b))
    wide = dtypes.complex128 if common.is_complex else dtypes.float64
    exact = not (rtol or atol or common in _TOLERANCES)
    wrong = a != b if exact else ~a.to(wide).isclose(b.to(wide), rtol, atol, equal_nan)
    if not wrong.any():
        return None
    gaps = (a.to(wide) - b.to(wide)).abs()[wrong]
    worst = int(gaps.argmax())
    return (
        f"Tensor-likes are not close!\n\nMismatched elements: {len(gaps)} / {a.numel()}\n"
        f"Greatest absolute difference: {gaps[worst].item()} at index "
        f"{tuple(wrong.nonzero()[worst].tolist())} (rtol={rtol}, atol={atol})"
    )
