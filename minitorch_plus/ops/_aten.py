"""PyTorch's own operators, which here are the public functions of the same names."""

from __future__ import annotations

import importlib
import inspect
from collections.abc import Callable, Sequence
from typing import Any

from .. import sparse
from .._core import state
from .._ops import exports
from .._ops.arguments import wrap_dim
from .._tensor import Tensor
from ..autograd import enable_grad, grad
from ..nn import functional

# A public function takes the arguments of all its overloads.
_OVERLOADS = """
default out Tensor Scalar Tensor_Tensor Tensor_Scalar Tensor_mode self int dim dims dim_IntList
stable
""".split()


def overloads(name: str) -> dict[str, Callable[..., Any]]:
    """The function for each overload of a name; none if we lack it."""
    homes: list[Any] = [exports, functional, Tensor]
    family, _, member = name.partition("_")
    if family in ("linalg", "special", "fft") and member:
        homes, name = [importlib.import_module(f"..{family}", __package__)], member
    for found in (_OWN.get(name), *(getattr(home, name, None) for home in homes)):
        if inspect.isroutine(found):
            return dict.fromkeys(_OVERLOADS, found)
    return {}


def convolution(
    input: Tensor,
    weight: Tensor,
    bias: Tensor | None,
    stride: Sequence[int],
    padding: Sequence[int],
    dilation: Sequence[int],
    transposed: bool,
    output_padding: Sequence[int],
    groups: int,
) -> Any:
    """A convolution of any rank, plain or transposed."""
    function = getattr(functional, f"conv{'_transpose' * transposed}{weight.ndim - 2}d")
    extra = {"output_padding": output_padding} if transposed else {}
    return function(input, weight, bias, stride, padding, dilation=dilation, groups=groups, **extra)


def convolution_backward(
    grad_output: Tensor, input: Tensor, weight: Tensor, bias_sizes: Any, *settings: Any
) -> tuple[Tensor | None, ...]:
    """The gradients of the input, the weight and the bias, where the last setting is True."""
    *geometry, wanted = settings
    recording = state.grad_enabled and any(x.requires_grad for x in (grad_output, input, weight))
    with enable_grad():
        sources = [
            x.clone() if x.requires_grad else x.detach().requires_grad_() for x in (input, weight)
        ]
        output = convolution(sources[0], sources[1], None, *geometry)
    grads = grad(output, sources, grad_output, create_graph=recording)
    by_bias = grad_output.sum((0, *range(2, grad_output.ndim)))
    return tuple(x if wants else None for x, wants in zip((*grads, by_bias), wanted, strict=True))


def _to_copy(
    input: Tensor, *, layout: Any = None, pin_memory: bool | None = None, **destination: Any
) -> Tensor:
    if layout not in (None, input.layout):
        raise RuntimeError(f"to() can't turn {input.layout} into {layout}")
    result = input.to(**destination, copy=True)
    return result.pin_memory() if pin_memory else result


def _slice(
    input: Tensor, dim: int = 0, start: int | None = None, end: int | None = None, step: int = 1
) -> Tensor:
    return input[(*[slice(None)] * wrap_dim(dim, input.ndim), slice(start, end, step))]


def _index(input: Tensor, indices: Sequence[Tensor | None]) -> Tensor:
    return input[tuple(slice(None) if index is None else index for index in indices)]


def _reduced_product(input: Tensor, other: Tensor, reduce: str) -> tuple[Tensor, Tensor]:
    """The second result is for PyTorch's derivative. Ours needs none, so it is empty."""
    return sparse.mm(input, other, reduce), input.new_empty(0, dtype=int)


_OWN: dict[str, Callable[..., Any]] = {
    "_pin_memory": Tensor.pin_memory,
    "_sparse_addmm": sparse.addmm,
    "_sparse_mm_reduce_impl": _reduced_product,
    "_to_copy": _to_copy,
    "alias": lambda input: input[...],
    "index": _index,
    "slice": _slice,
    "convolution": convolution,
    "convolution_backward": convolution_backward,
}
