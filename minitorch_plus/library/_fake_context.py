"""What a fake kernel may ask for."""

from __future__ import annotations

from contextvars import ContextVar


class FakeContext:
    """Gives stand-ins for sizes that depend on values, if a ``margin`` above the least is set."""

    def __init__(self, margin: int | None = None) -> None:
        self.margin = margin

    def new_dynamic_size(self, *, min: int = 0, max: int | None = None) -> int:
        """A size from ``min`` to ``max`` that only the data would tell."""
        if min < 0 or (max is not None and max < min):
            raise ValueError(f"new_dynamic_size: expected 0 <= min <= max, not {min} and {max}")
        if self.margin is None:
            raise RuntimeError(
                "get_ctx().new_dynamic_size(): the shape of this op's result depends on values, "
                "and meta tensors have none"
            )
        size = min + self.margin
        return size if max is None or size < max else max


current: ContextVar[FakeContext] = ContextVar("fake_context")


def get_ctx() -> FakeContext:
    """In a fake kernel, an object whose ``new_dynamic_size(min=0, max=None)`` stands for a size.

    That is for a result whose shape depends on values. ``opcheck`` then accepts any size there,
    and a call on the ``meta`` device raises.
    """
    return current.get(FakeContext())
