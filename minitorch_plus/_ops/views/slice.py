"""Views that pick part of a tensor by integers and slices."""

from __future__ import annotations

from collections.abc import Sequence

from ..._core.dtype import INTEGER
from ..._dispatch import Tensor, bind, is_tensor, public
from ..arguments import Sizes, as_int, int_tuple, wrap_dim
from .narrow import Narrow


def _dim_and_size(input: Tensor, dim: int, name: str) -> tuple[int, int]:
    shape = input._spec.shape
    if not shape:
        error = IndexError if name in ("select", "unbind") else RuntimeError
        raise error(f"{name}() cannot be applied to a 0-dim tensor")
    dim = wrap_dim(dim, len(shape))
    return dim, shape[dim]


@public
def select(input: Tensor, dim: int, index: int) -> Tensor:
    """The view at one position of ``dim``, without that dimension.

    Args:
        index: The position. A negative one counts from the end.

    Example:
        >>> torch.tensor([[1, 2], [3, 4]]).select(1, 0)
        tensor([1, 3])
    """
    (dim, size), index = _dim_and_size(input, dim, "select"), as_int(index, "index")
    if not -size <= index < size:
        raise IndexError(f"index {index} is out of bounds for dimension {dim} with size {size}")
    return bind(Narrow(dim, None), input, index % size)


@public
def narrow(input: Tensor, dim: int, start: int | Tensor, length: int) -> Tensor:
    """The view of ``length`` positions of ``dim``, from ``start``.

    Args:
        start: The first position. A negative one counts from the end.
        length: How many positions. Unlike a slice, they must all exist.

    Example:
        >>> torch.arange(6).narrow(0, 2, 3)
        tensor([2, 3, 4])
    """
    dim, size = _dim_and_size(input, dim, "narrow")
    if is_tensor(start) and (start.ndim or start._dtype._category != INTEGER):
        raise RuntimeError(f"start must be a 0-dim integral Tensor, not {start!r}")
    first, length = as_int(start, "start"), as_int(length, "length")
    if length >= 0 and not -size <= first <= size:
        raise IndexError(f"start out of range (expected [{-size}, {size}], but got {first})")
    first += size if first < 0 else 0
    if length < 0 or first + length > size:
        raise RuntimeError(f"start ({first}) + length ({length}) must lie within the size {size}")
    return bind(Narrow(dim, length), input, first)


@public
def unbind(input: Tensor, dim: int = 0) -> tuple[Tensor, ...]:
    """A view for each position of ``dim``, without that dimension. It undoes ``stack``.

    Example:
        >>> torch.tensor([[1, 2], [3, 4]]).unbind(1)
        (tensor([1, 3]), tensor([2, 4]))
    """
    dim, size = _dim_and_size(input, dim, "unbind")
    return tuple([bind(Narrow(dim, None, True), input, index) for index in range(size)])


@public
def split_with_sizes(input: Tensor, split_sizes: Sequence[int], dim: int = 0) -> tuple[Tensor, ...]:
    """Consecutive views of the given lengths, which must cover ``dim``.

    Args:
        split_sizes: The length of each part.

    Example:
        >>> torch.arange(5).split_with_sizes([1, 4])
        (tensor([0]), tensor([1, 2, 3, 4]))
    """
    (dim, size), lengths = _dim_and_size(input, dim, "split"), int_tuple((split_sizes,))
    if sum(lengths) != size or min(lengths, default=0) < 0:
        raise RuntimeError(
            f"split sizes {list(lengths)} must be non-negative and sum exactly to {size}, "
            f"the size of dimension {dim}"
        )
    return _consecutive(input, dim, lengths)


def _consecutive(input: Tensor, dim: int, lengths: Sequence[int]) -> tuple[Tensor, ...]:
    parts, start = [], 0
    for length in lengths:
        parts.append(bind(Narrow(dim, length, True), input, start))
        start += length
    return tuple(parts)


@public
def split(tensor: Tensor, split_size_or_sections: Sizes, dim: int = 0) -> tuple[Tensor, ...]:
    """Consecutive views of one length (the last may be shorter), or of a list of lengths.

    Args:
        tensor: The tensor to cut up.
        split_size_or_sections: The length of each part along ``dim``, or a list of lengths that add
            up to its size.

    Example:
        >>> torch.split(torch.arange(5), 2)
        (tensor([0, 1]), tensor([2, 3]), tensor([4]))
    """
    if type(split_size_or_sections) is not int and isinstance(split_size_or_sections, Sequence):
        return split_with_sizes(tensor, split_size_or_sections, dim)
    (dim, size), length = _dim_and_size(tensor, dim, "split"), as_int(split_size_or_sections)
    if length < 0 or (length == 0 and size):
        raise RuntimeError(f"split size must be positive for a size of {size}, not {length}")
    whole, rest = divmod(size, length or 1)
    return _consecutive(tensor, dim, [length] * whole + [rest] * (rest > 0 or not size))


def split_method(input: Tensor, split_size: Sizes, dim: int = 0) -> tuple[Tensor, ...]:
    """Consecutive views of one length (the last may be shorter), or of a list of lengths.

    Args:
        split_size: The length of each part along ``dim``, or a list of lengths that add up to its
            size.

    Example:
        >>> torch.arange(5).split([1, 4])
        (tensor([0]), tensor([1, 2, 3, 4]))
    """
    return split(input, split_size, dim)


@public
def chunk(input: Tensor, chunks: int, dim: int = 0) -> tuple[Tensor, ...]:
    """At most ``chunks`` consecutive views of equal length; the last may be shorter.

    Args:
        chunks: How many parts. Each has ``ceil(size / chunks)`` positions of ``dim``, so fewer
            parts may do; ``tensor_split`` gives an exact number.

    Example:
        >>> query, key, value = torch.zeros(8, 12).chunk(3, dim=-1)
        >>> query.shape
        torch.Size([8, 4])
    """
    size = _dim_and_size(input, dim, "chunk")[1]
    if chunks <= 0:
        raise RuntimeError(f"chunk expects `chunks` to be greater than 0, got: {chunks}")
    return split(input, -(-size // chunks) if size else [0] * chunks, dim)
