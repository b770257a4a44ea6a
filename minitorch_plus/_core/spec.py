"""Everything about a tensor but its values."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Self

from .arrays import Shape
from .layout import layout as Layout, sparse_coo, strided
from .size import Size
from .strides import contiguous_strides, inverse_permutation, is_dense, memory_order, span

if TYPE_CHECKING:
    from .device import device as Device
    from .dtype import dtype as DType

PLAIN, HIDDEN, SPARSE = range(3)
UNFLIPPED, CONJUGATED, NEGATED = range(3)
UNKNOWN = -1  # a size that only the values tell


class Spec:
    """An immutable description of a tensor. Get one from ``spec_of``, or from another.

    Specs are interned, so that a plan is found by their identities. They have an array's
    attributes of geometry, so the functions of ``strides.py`` take either.

    Attributes:
        sizes: The shape, as users get it.
        strides: In bytes, as PyTorch would have them.
        form: ``PLAIN``; ``SPARSE``; or ``HIDDEN`` for a result that looks row-major but lies in
            the order that its kernel found fastest, until something needs the memory itself.
        flip: Whether the values are those in memory, or their conjugates, or their negatives.
        layout: Which of the sparse ones it has, or ``strided``.
        plain: What ``like()`` gives, or None if that is this spec itself.
    """

    __slots__ = (
        "c_contiguous", "device", "dtype", "flip", "form", "itemsize", "layout", "ndim", "plain",
        "shape", "size", "sizes", "span", "strides",
    )  # fmt: skip

    def __init__(
        self,
        shape: Shape,
        dtype: DType,
        device: Device,
        strides: Shape,
        form: int,
        flip: int,
        compressed: Layout | None = None,
    ) -> None:
        self.layout = compressed or (sparse_coo if form == SPARSE else strided)
        self.shape, self.dtype, self.device, self.strides = shape, dtype, device, strides
        self.form, self.flip, self.itemsize = form, flip, dtype.itemsize
        self.ndim, self.size = len(shape), math.prod(shape)
        self.sizes = tuple.__new__(Size, shape)
        self.span = span(shape, strides, dtype.itemsize)
        natural = contiguous_strides(shape, dtype.itemsize)
        if shape and natural[0] * max(shape[0], 1) >= 1 << 63:
            raise RuntimeError(f"out of memory: the size of {list(shape)} of {dtype} overflows")
        is_plain = strides == natural and not form and not flip
        self.plain = None if is_plain else spec_of(shape, dtype, device)
        self.c_contiguous = (
            strides == natural
            or not self.size
            or all(n == 1 or a == b for n, a, b in zip(shape, strides, natural, strict=True))
        )

    @property
    def flags(self) -> Self:
        return self

    def like(
        self,
        shape: Sequence[int] | None = None,
        dtype: DType | None = None,
        order: Sequence[int] | None = None,
    ) -> Spec:
        """New memory on the same device. ``order`` lists dimensions from slowest to fastest."""
        if shape is None and dtype is None and order is None:
            return self.plain or self
        shape, dtype = self.shape if shape is None else shape, dtype or self.dtype
        if order is None:
            return spec_of(shape, dtype, self.device)
        steps = contiguous_strides([shape[dim] for dim in order], dtype.itemsize)
        return spec_of(shape, dtype, self.device, [steps[n] for n in inverse_permutation(order)])

    def copied(self, dtype: DType | None = None, device: Device | None = None) -> Spec:
        """New memory that keeps this order, as ``preserve_format`` does."""
        dtype = dtype or self.dtype
        dense = self if is_dense(self) else self.like(order=memory_order(self))
        strides = [step // self.itemsize * dtype.itemsize for step in dense.strides]
        return spec_of(self.shape, dtype, device or self.device, strides)

    def viewed(
        self, shape: Sequence[int], strides: Sequence[int], dtype: DType | None = None
    ) -> Spec:
        """Another geometry over the same memory."""
        return spec_of(shape, dtype or self.dtype, self.device, strides, PLAIN, self.flip)

    def repeated(self, count: int, step: int) -> Spec:
        """With a new first dimension, along which copies of this geometry lie ``step`` apart."""
        return self.viewed((count, *self.shape), (step, *self.strides))

    def marked(self, form: int = PLAIN, flip: int = UNFLIPPED) -> Spec:
        """The same geometry, with another form or flip."""
        return _interned(self.shape, self.dtype, self.device, self.strides, form, flip)

    def stored_as(self, layout: Layout) -> Spec:
        """The same geometry, in a dense or a sparse layout."""
        if layout in (strided, sparse_coo):
            return self.marked(PLAIN if layout is strided else SPARSE)
        geometry = self.shape, self.dtype, self.device, self.strides
        return _interned(*geometry, SPARSE, UNFLIPPED, layout)

    def __repr__(self) -> str:
        return f"Spec({list(self.shape)}, {self.dtype}, {self.device}, strides={self.strides})"


_interned = lru_cache(maxsize=8192)(Spec)


def spec_of(
    shape: Sequence[int],
    dtype: DType,
    device: Device,
    strides: Sequence[int] | None = None,
    form: int = PLAIN,
    flip: int = UNFLIPPED,
) -> Spec:
    """The spec with these fields. It is row-major unless ``strides`` are given."""
    steps = contiguous_strides(shape, dtype.itemsize) if strides is None else tuple(strides)
    return _interned(tuple(shape), dtype, device, steps, form, flip)
