"""Products of Jacobians and Hessians with vectors, which never form the matrix."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from ..._dispatch import Tensor
from ..._transforms.differentiating import differentiating
from ._evaluation import Evaluation, Tensors, as_tuple


@differentiating()
def vjp(
    func: Callable[..., Any],
    inputs: Tensors,
    v: Tensors | None = None,
    create_graph: bool = False,
    strict: bool = False,
) -> tuple[Any, Any]:
    """The function's result, and ``v`` times its Jacobian. ``v`` is shaped like the outputs."""
    call = Evaluation(func, inputs, create_graph, strict)
    product = call.pull_back(call.outputs, call.inputs, _vector(v, call.outputs))
    return call.like_outputs(call.released(call.outputs)), call.like_inputs(call.released(product))


@differentiating()
def jvp(
    func: Callable[..., Any],
    inputs: Tensors,
    v: Tensors | None = None,
    create_graph: bool = False,
    strict: bool = False,
) -> tuple[Any, Any]:
    """The function's result, and its Jacobian times ``v``. ``v`` is shaped like the inputs.

    Example:
        >>> torch.autograd.functional.jvp(lambda x: x * x, torch.tensor([1.0, 2.0]), torch.ones(2))
        (tensor([1., 4.]), tensor([2., 4.]))
    """
    call = Evaluation(func, inputs, create_graph, strict)
    product = _push_forward(call, call.outputs, _vector(v, call.inputs))
    return call.like_outputs(call.released(call.outputs)), call.like_outputs(call.released(product))


@differentiating()
def vhp(
    func: Callable[..., Any],
    inputs: Tensors,
    v: Tensors | None = None,
    create_graph: bool = False,
    strict: bool = False,
) -> tuple[Any, Any]:
    """A scalar function's result, and ``v`` times its Hessian. It is cheaper than ``hvp``."""
    call = Evaluation(func, inputs, create_graph, strict)
    product = call.pull_back(call.gradient(), call.inputs, _vector(v, call.inputs))
    return call.released(call.outputs)[0], call.like_inputs(call.released(product))


@differentiating()
def hvp(
    func: Callable[..., Any],
    inputs: Tensors,
    v: Tensors | None = None,
    create_graph: bool = False,
    strict: bool = False,
) -> tuple[Any, Any]:
    """A scalar function's result, and its Hessian times ``v``."""
    call = Evaluation(func, inputs, create_graph, strict)
    product = _push_forward(call, call.gradient(), _vector(v, call.inputs))
    return call.released(call.outputs)[0], call.like_inputs(call.released(product))


def _push_forward(call: Evaluation, outputs: Sequence[Tensor], v: Sequence[Tensor]) -> list[Tensor]:
    """Pulling ``u`` back is linear in ``u``, and the derivative of that map is ``v -> J v``."""
    u = [output.new_zeros(output.shape, requires_grad=True) for output in outputs]
    return call.pull_back(call.pull_back(outputs, call.inputs, u, create_graph=True), u, v)


def _vector(v: Tensors | None, like: Sequence[Tensor]) -> Sequence[Tensor]:
    wanted = [list(tensor.shape) for tensor in like]
    if v is None:
        if len(like) != 1 or like[0].numel() != 1:
            raise RuntimeError(f"v can only be None if it has one element, but it needs {wanted}")
        return [like[0].new_ones(like[0].shape)]
    vector = as_tuple(v, "v")
    if (given := [list(tensor.shape) for tensor in vector]) != wanted:
        raise RuntimeError(f"v has invalid size: it should be {wanted} but got {given}")
    return vector
