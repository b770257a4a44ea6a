"""Sequences of different lengths, without padding."""

from __future__ import annotations

from collections import namedtuple
from collections.abc import Callable
from typing import Any, Self

from ...._tensor import Tensor


def _cast(name: str) -> Callable[[PackedSequence], PackedSequence]:
    def method(self: PackedSequence) -> PackedSequence:
        return self._replace(data=getattr(self.data, name)())

    method.__name__, method.__doc__ = name, f"The sequences after ``data.{name}()``."
    return method


class PackedSequence(
    namedtuple("PackedSequence", "data batch_sizes sorted_indices unsorted_indices")
):
    """Every sequence's first element, then every second one, and so on, longest sequence first.

    Attributes:
        data: The elements.
        batch_sizes: How many sequences there are at each time.
        sorted_indices: Where each sequence was in the batch, or None if it was sorted already.
        unsorted_indices: The inverse of that.

    Example:
        >>> packed = nn.utils.rnn.pack_sequence([torch.tensor([1, 2, 3]), torch.tensor([7])])
        >>> packed.data, packed.batch_sizes
        (tensor([1, 7, 2, 3]), tensor([2, 1, 1]))
    """

    __slots__ = ()

    def __new__(
        cls,
        data: Any,
        batch_sizes: Tensor | None = None,
        sorted_indices: Tensor | None = None,
        unsorted_indices: Tensor | None = None,
    ) -> Self:
        if batch_sizes is None:
            data, batch_sizes = data
        if unsorted_indices is None:
            unsorted_indices = invert_permutation(sorted_indices)
        return super().__new__(cls, data, batch_sizes, sorted_indices, unsorted_indices)

    def to(self, *args: Any, **kwargs: Any) -> Self:
        """Converts ``data`` as ``Tensor.to`` does. The indices follow it to its device."""
        data = self.data.to(*args, **kwargs)
        if data is self.data:
            return self
        orders = (order if order is None else order.to(data.device) for order in self[2:])
        return type(self)(data, self.batch_sizes, *orders)

    def cpu(self) -> Self:
        """The sequences on the host."""
        return self.to("cpu")

    def cuda(self) -> Self:
        """The sequences on the GPU."""
        return self.to("cuda")

    @property
    def is_cuda(self) -> bool:
        """Whether ``data`` is on a GPU."""
        return bool(self.data.is_cuda)

    double, float, half, pin_memory = map(_cast, ("double", "float", "half", "pin_memory"))
    long, int, short, char, byte = map(_cast, ("long", "int", "short", "char", "byte"))


def invert_permutation(permutation: Tensor | None) -> Tensor | None:
    """The indices that undo a permutation."""
    return None if permutation is None else permutation.argsort()
