"""The switch for the checks on a sparse tensor that no result depends on."""

from __future__ import annotations

from contextlib import ContextDecorator
from typing import Self


class check_sparse_tensor_invariants(ContextDecorator):
    """Sets the default of ``check_invariants`` for a block, or for a function that it decorates.

    With it, the factories refuse compressed indices that are not sorted and distinct within
    a row, and a false ``is_coalesced``. Indices that lie outside the tensor are always refused.

    Args:
        enable: Whether to check.

    Example:
        >>> with torch.sparse.check_sparse_tensor_invariants():
        ...     torch.sparse.check_sparse_tensor_invariants.is_enabled()
        True
    """

    _enabled = False

    def __init__(self, enable: bool = True) -> None:
        self.state = enable
        self._outer: list[bool] = []

    def __enter__(self) -> Self:
        self._outer.append(self.is_enabled())
        check_sparse_tensor_invariants._enabled = bool(self.state)
        return self

    def __exit__(self, *error: object) -> None:
        check_sparse_tensor_invariants._enabled = self._outer.pop()

    @staticmethod
    def is_enabled() -> bool:
        """Whether the checks are on, which at first they are not."""
        return check_sparse_tensor_invariants._enabled

    @staticmethod
    def enable() -> None:
        """Turns the checks on."""
        check_sparse_tensor_invariants._enabled = True

    @staticmethod
    def disable() -> None:
        """Turns the checks off."""
        check_sparse_tensor_invariants._enabled = False


def is_strict(check_invariants: bool | None) -> bool:
    """What a factory's argument comes to."""
    default = check_sparse_tensor_invariants.is_enabled()
    return default if check_invariants is None else bool(check_invariants)
