"""The order in which a tensor's dimensions lie in memory."""

from __future__ import annotations

from .naming import known_as


@known_as("memory_format")
class memory_format:
    """An order of dimensions in memory, such as ``channels_last``."""

    def __init__(self, name: str, order: tuple[int, ...] = ()) -> None:
        self._name = name
        self._fixed_order = order

    def _order(self, ndim: int) -> tuple[int, ...]:
        """The dimensions from the slowest to the fastest."""
        if self._fixed_order and ndim != len(self._fixed_order):
            raise RuntimeError(
                f"required rank {len(self._fixed_order)} tensor to use {self._name} format, "
                f"but got rank {ndim}"
            )
        return self._fixed_order or tuple(range(ndim))

    def __repr__(self) -> str:
        return f"torch.{self._name}"

    def __reduce__(self) -> str:
        return self._name


contiguous_format = memory_format("contiguous_format")
preserve_format = memory_format("preserve_format")
channels_last = memory_format("channels_last", (0, 2, 3, 1))
channels_last_3d = memory_format("channels_last_3d", (0, 2, 3, 4, 1))
