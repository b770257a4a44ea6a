"""PyTorch's own operators, which here are the public functions of the same names."""

from __future__ import annotations

import importlib
import inspect
from collections.abc import Callable, Sequence
from typing import Any

from .._core import state
from .._ops import exports
from .._tensor import Tensor
from ..autograd import enable_grad, grad
from ..nn import functional

# A public function takes the arguments of all its overloads.
_OVERLOADS = """
default out Tensor Scalar Tensor_Tensor Tensor_Scalar Tensor_mode self int dim dims dim_IntList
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


_OWN: dict[str, Callable[..., Any]] = {
    "convolution": convolution,
    "convolution_backward": convolution_backward,
}
