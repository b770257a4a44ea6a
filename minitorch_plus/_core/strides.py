"""Arithmetic on shapes and strides."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from .arrays import Array, Shape, address

if TYPE_CHECKING:
    from .spec import Spec


def contiguous_strides(shape: Sequence[int], step: int = 1) -> Shape:
    """Row-major strides: in elements, or in bytes if ``step`` is the size of one."""
    strides = []
    for size in reversed(shape):
        strides.append(step)
        step *= max(size, 1)
    return tuple(reversed(strides))


def element_strides(array: Array | Spec) -> Shape:
    """Strides in elements. NumPy zeroes those that can't matter; PyTorch keeps them natural."""
    if array.size == 0 and not any(array.strides):
        return contiguous_strides(array.shape)
    strides, natural = [], 1
    for size, stride in zip(reversed(array.shape), reversed(array.strides), strict=True):
        strides.append(natural if size == 1 and stride <= 0 else stride // array.itemsize)
        natural = strides[-1] * size
    return tuple(reversed(strides))


def span(shape: Sequence[int], strides: Sequence[int], itemsize: int = 1) -> int:
    """The distance from the start of the first element to the end of the last."""
    if 0 in shape:
        return 0
    return itemsize + sum((size - 1) * step for size, step in zip(shape, strides, strict=True))


def extent(array: Array) -> range:
    """The addresses over which an array lies."""
    return range(start := address(array), start + span(array.shape, array.strides, array.itemsize))


def is_dense(array: Array | Spec) -> bool:
    """Whether the elements fill one block of memory, in some order of the dimensions."""
    return array.flags.c_contiguous or _is_dense(array.shape, array.strides, array.itemsize)


@lru_cache(maxsize=1024)
def _is_dense(shape: Shape, strides: Shape, expected: int) -> bool:
    for stride, size in sorted(zip(strides, shape, strict=True)):
        if size != 1 and stride != expected:
            return False
        expected *= size
    return True


def is_dense_in(array: Array | Spec, order: Sequence[int]) -> bool:
    """Whether the elements fill one block, with these dimensions from slowest to fastest."""
    expected = array.itemsize
    for dim in reversed(order):
        if array.shape[dim] != 1 and array.strides[dim] != expected:
            return not array.size
        expected *= array.shape[dim]
    return True


def is_expanded(array: Array | Spec) -> bool:
    """Whether a dimension repeats one element."""
    return 0 in array.strides and any(
        stride == 0 and size > 1 and array.size
        for stride, size in zip(array.strides, array.shape, strict=True)
    )


def without_repeats(array: Array) -> Array:
    """A view with one element along each dimension whose stride is zero."""
    return array[tuple([slice(None if stride else 1) for stride in array.strides])]


def may_overlap_itself(shape: Sequence[int], strides: Sequence[int]) -> bool:
    """False only if every element has an address of its own."""
    reach = 0
    for stride, size in sorted(zip(strides, shape, strict=True)):
        if size > 1 and stride <= reach:
            return True
        reach += (size - 1) * stride
    return False


def memory_order(*arrays: Array | Spec) -> Shape:
    """Dimensions from the slowest to the fastest, for a result that follows these operands.

    Of two dimensions, the first operand that really steps along both decides which is slower.
    Those of size 1 take part, since their strides tell whether a batch is channels-last.
    """
    return _memory_order(*[(array.shape, array.strides) for array in arrays])


@lru_cache(maxsize=1024)
def _memory_order(*layouts: tuple[Shape, Shape]) -> Shape:
    ndim = max(len(shape) for shape, _ in layouts)
    shapes = [(1,) * (ndim - len(shape)) + shape for shape, _ in layouts]
    sizes = [max(along) for along in zip(*shapes, strict=True)]
    steps = []  # with sizes, since of two equal strides the longer dimension's is the slower
    for shape, (_, strides) in zip(shapes, layouts, strict=True):
        own = zip((0,) * (ndim - len(strides)) + strides, shape, sizes, strict=True)
        steps.append([(abs(step), n) if step and n == whole else None for step, n, whole in own])
    order = list(range(ndim))
    for start in reversed(range(ndim - 1)):
        here = start
        for there in range(start + 1, ndim):
            pairs = ((step[order[here]], step[order[there]]) for step in steps)
            slower = next((a > b for a, b in pairs if a and b and a != b), None)
            if slower:
                break
            if slower is not None:
                order[here], order[there] = order[there], order[here]
                here = there
    return tuple(order)


def is_permuted(array: Array | Spec) -> bool:
    """Whether some dimension is faster than one after it."""
    if array.flags.c_contiguous:
        return False
    steps = [s for s, n in zip(array.strides, array.shape, strict=True) if s and n > 1]
    return steps != sorted(steps, reverse=True)


def looks_channels_last(array: Array | Spec) -> bool:
    """Whether each of the channels, the spatial axes and the batch steps over all before it.

    The strides of dimensions of size 1 count too, and in doubt a batch is row-major.
    """
    shape = array.shape
    if len(shape) not in (4, 5) or 0 in shape or (array.flags.c_contiguous and 1 not in shape[1:]):
        return False
    strides, reach = element_strides(array), 1
    for dim in (1, *range(len(shape) - 1, 1, -1)):
        if strides[dim] < reach:
            return False
        reach = strides[dim] * shape[dim]
    return strides[0] >= reach > strides[1]


def inverse_permutation(order: Sequence[int]) -> Shape:
    """The permutation that undoes ``order``."""
    return _inverse_permutation(tuple(order))


@lru_cache(maxsize=256)
def _inverse_permutation(order: Shape) -> Shape:
    return tuple(sorted(range(len(order)), key=order.__getitem__))


def broadcast_shape(*shapes: Sequence[int]) -> Shape:
    """The shape to which all of these broadcast."""
    if shapes and shapes.count(shapes[0]) == len(shapes):
        return tuple(shapes[0])
    result = [1] * max(map(len, shapes), default=0)
    for shape in shapes:
        for dim, size in enumerate(shape, len(result) - len(shape)):
            if result[dim] == 1:
                result[dim] = size
            elif size not in (1, result[dim]):
                raise RuntimeError(
                    f"The size of tensor a ({result[dim]}) must match the size of tensor b "
                    f"({size}) at non-singleton dimension {dim}: shapes "
                    f"{' and '.join(str(list(s)) for s in shapes)} don't broadcast"
                )
    return tuple(result)


def broadcasts_to(shape: Sequence[int], target: Sequence[int]) -> bool:
    """Whether ``shape`` can be expanded to ``target``."""
    return len(shape) <= len(target) and all(
        size in (1, wanted) for size, wanted in zip(reversed(shape), reversed(target), strict=False)
    )
