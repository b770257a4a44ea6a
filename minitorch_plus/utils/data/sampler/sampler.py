"""The base of every sampler."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Generic, TypeVar

Index_co = TypeVar("Index_co", covariant=True)


class Sampler(Generic[Index_co]):
    """Yields indices, or lists of them. A subclass defines ``__iter__``, and usually ``__len__``.

    Example:
        >>> class Backwards(torch.utils.data.Sampler):
        ...     def __iter__(self):
        ...         return reversed(range(3))
        >>> list(torch.utils.data.DataLoader([5, 6, 7], batch_size=3, sampler=Backwards()))
        [tensor([7, 6, 5])]
    """

    def __iter__(self) -> Iterator[Index_co]:
        raise NotImplementedError(f"{type(self).__name__} does not define __iter__")
