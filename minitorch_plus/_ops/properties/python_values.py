"""A tensor's elements as Python's and NumPy's objects."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from ..._core import CPU, SPARSE, Array, state
from ..._core.dtype import QUANTIZED, dtype as DType
from ..._dispatch import Tensor, is_sparse, is_tensor, public
from ..._dispatch.graph.view import current_edge
from ..._dispatch.memory import lend, read_number
from ..._kernels.transfer import to_host
from ..creation.from_data import as_tensor


def _exact(array: Array, kind: DType) -> Array:
    """The array in a dtype that Python's numbers can be read from."""
    return array.astype(complex if kind.is_complex else float) if kind._narrow else array


def item(input: Tensor) -> Any:
    """The only element, as a Python number. On a GPU, it waits for that to be computed.

    Example:
        >>> torch.tensor([[2.5]]).item()
        2.5
    """
    if input._spec.size != 1:
        count = input._spec.size
        raise RuntimeError(f"a Tensor with {count} elements cannot be converted to Scalar")
    if input._spec.form == SPARSE or input._dtype._category == QUANTIZED:
        input = input.dequantize() if input.is_quantized else input.to_dense()
    return read_number(input)


def tolist(input: Tensor) -> Any:
    """The elements as nested lists of Python numbers. A 0-d tensor gives one number.

    Example:
        >>> torch.tensor([[1, 2], [3, 4]]).tolist()
        [[1, 2], [3, 4]]
    """
    if input.is_quantized:
        raise RuntimeError(f"tolist() can't read {input.dtype}; call dequantize() first")
    return _exact(to_host(lend(input, private=True)), input._dtype).tolist()


def numpy(input: Tensor, *, force: bool = False) -> Array:
    """A NumPy array that shares the tensor's memory, so that a write to either changes both.

    Args:
        force: Allows a tensor that requires a gradient, and copies one that is on a GPU.

    Example:
        >>> x = torch.zeros(2)
        >>> x.numpy()[0] = 7
        >>> x
        tensor([7., 0.])
    """
    if not force and state.grad_enabled and current_edge(input) is not None:
        raise RuntimeError(
            "Can't call numpy() on Tensor that requires grad. Use tensor.detach().numpy() instead."
        )
    if input.is_quantized or is_sparse(input):
        raise TypeError(
            f"can't convert a tensor of {input.dtype} and {input.layout} to numpy; "
            "call dequantize() or to_dense() first"
        )
    if input._device is CPU:
        return lend(input).view()
    if not force:
        raise TypeError(
            f"can't convert {input._device} device type tensor to numpy. "
            "Use Tensor.cpu() to copy the tensor to host memory first."
        )
    return to_host(lend(input))


def as_array(input: Tensor, dtype: Any = None, copy: bool | None = None) -> Array:
    """NumPy's ``__array__`` protocol."""
    return np.array(numpy(input), dtype, copy=copy)


@public
def is_nonzero(input: Tensor) -> bool:
    """Whether the only element is not zero."""
    if input._spec.size != 1:
        amount = "more than one value" if input._spec.size else "no values"
        raise RuntimeError(f"Boolean value of Tensor with {amount} is ambiguous: {input.shape}")
    return bool(item(input))


def _only_element(input: Tensor) -> Any:
    if input._spec.size != 1:
        raise ValueError(
            f"only one element tensors can be converted to Python scalars, not {input.shape}"
        )
    return item(input)


def to_int(input: Tensor) -> int:
    """The only element, truncated."""
    return int(to_float(input) if input._dtype.is_complex else _only_element(input))


def to_float(input: Tensor) -> float:
    """The only element, which must be real."""
    value = _only_element(input)
    if value.imag:
        raise RuntimeError(f"value {value} cannot be converted to type double without overflow")
    return float(value.real)


def to_complex(input: Tensor) -> complex:
    """The only element."""
    return complex(_only_element(input))


def to_index(input: Tensor) -> int:
    """The only element, which must be an integer."""
    if input._dtype._differentiable or input._spec.size != 1:
        raise TypeError(
            "only integer tensors of a single element can be converted to an index, "
            f"not {input.dtype} of shape {list(input.shape)}"
        )
    return int(item(input))


def iterate(input: Tensor) -> Iterator[Tensor]:
    """A view for each position of the first dimension."""
    if not input._spec.ndim:
        raise TypeError("iteration over a 0-d tensor")
    return iter(input.unbind())


def reverse(input: Tensor) -> Tensor:
    """A copy with the first dimension reversed."""
    return input.flip(0) if input._spec.ndim else input


def contains(input: Tensor, element: object) -> bool:
    """Whether any element equals a number, or its counterpart in a tensor."""
    if not (is_tensor(element) or isinstance(element, int | float | complex | np.number)):
        raise RuntimeError(f"a tensor can contain only a Tensor or a number, not {type(element)}")
    return bool((input == element).any())


def apply_(input: Tensor, callable: Callable[[Any], Any]) -> Tensor:
    """Replaces each element by what a Python function makes of it. It is slow."""
    if current_edge(input) is not None:
        raise RuntimeError("Can't call apply_() on a tensor that requires grad; detach() it first")
    results = [callable(element) for element in _exact(lend(input), input._dtype).ravel().tolist()]
    return input.copy_(input.new_tensor(results).view(input.shape))


def _map(input: Tensor, others: Sequence[Tensor], callable: Callable[..., Any]) -> Tensor:
    for other in others:
        if other.requires_grad:
            raise RuntimeError("Can't map over a tensor that requires grad; detach() it first")
        if other._dtype is not input._dtype:
            raise TypeError(f"expected a tensor of {input.dtype} to map over, not {other.dtype}")
    counterparts = zip(*[x.expand_as(input).flatten().tolist() for x in others], strict=True)
    return apply_(input, lambda element: callable(element, *next(counterparts)))


def map_(input: Tensor, other: Tensor, callable: Callable[[Any, Any], Any]) -> Tensor:
    """Like ``apply_``, and ``callable`` also gets the element of ``other``, which broadcasts."""
    return _map(input, [other], callable)


def map2_(input: Tensor, x: Tensor, y: Tensor, callable: Callable[[Any, Any, Any], Any]) -> Tensor:
    """Like ``map_``, with two other tensors."""
    return _map(input, [x, y], callable)


def wrap_numpy_result(
    input: Tensor, array: Array, context: object = None, return_scalar: bool = False
) -> Tensor:
    """Makes a tensor of what a NumPy ufunc computed from one. As in PyTorch, bool becomes uint8."""
    return as_tensor(array.astype(np.uint8) if array.dtype == bool else array, device=input._device)


def formatted(input: Tensor, spec: str) -> str:
    """A 0-d tensor formats as its number."""
    has_number = not input._spec.ndim and not input.is_meta
    return format(item(input), spec) if has_number else object.__format__(input, spec)
