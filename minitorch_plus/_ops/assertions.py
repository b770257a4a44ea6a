"""The assertions that models call in place of ``assert``, so that PyTorch can trace them."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from .._core.dtypes import bool_
from .._dispatch import Tensor, is_tensor

Message = Callable[[], object] | None


def _check_with(error: type[Exception], cond: bool, message: Message = None) -> None:
    if not isinstance(cond, bool):
        raise TypeError(f"cond must be a bool, not {type(cond).__name__}")
    if not cond:
        raise error("Expected cond to be True" if message is None else str(message()))


_check = partial(_check_with, RuntimeError)
_check_index = partial(_check_with, IndexError)
_check_not_implemented = partial(_check_with, NotImplementedError)
_check_type = partial(_check_with, TypeError)
_check_value = partial(_check_with, ValueError)


def _check_is_size(i: int, message: Message = None, *, max: int | None = None) -> None:
    _check(i >= 0 and (max is None or i <= max), message)


def _check_tensor_all_with(error: type[Exception], cond: Tensor, message: Message = None) -> None:
    if not (is_tensor(cond) and cond.dtype is bool_):
        raise TypeError(f"cond must be a tensor of torch.bool, not {cond!r}")
    _check_with(error, bool(cond.all()), message)


_check_tensor_all = partial(_check_tensor_all_with, RuntimeError)


def _assert(condition: object, message: str) -> None:
    if not condition:
        raise AssertionError(message)


def _assert_async(input: Tensor, assert_msg: str = "Expected a nonzero value, not zero") -> None:
    _check(input.is_meta or bool(input), lambda: assert_msg)
