"""Whole Jacobians and Hessians, one backward pass to a row."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ..._dispatch import Tensor
from ..._ops.exports import stack
from ..grad_mode import inference_mode
from ._evaluation import Evaluation, Tensors

_STRATEGIES = ("reverse-mode", "forward-mode")


@inference_mode(False)
def jacobian(
    func: Callable[..., Any],
    inputs: Tensors,
    create_graph: bool = False,
    strict: bool = False,
    vectorize: bool = False,
    strategy: str = "reverse-mode",
) -> Any:
    """The derivative of each output by each input, of shape ``output.shape + input.shape``.

    ``vectorize`` and ``strategy`` are hints that have no effect.

    Example:
        >>> torch.autograd.functional.jacobian(lambda x: x * x, torch.tensor([1.0, 2.0]))
        tensor([[2., 0.],
                [0., 4.]])
    """
    _check_strategy(strategy)
    call = Evaluation(func, inputs, create_graph, strict)
    return call.like_outputs([_blocks(call, output) for output in call.outputs])


@inference_mode(False)
def hessian(
    func: Callable[..., Any],
    inputs: Tensors,
    create_graph: bool = False,
    strict: bool = False,
    vectorize: bool = False,
    outer_jacobian_strategy: str = "reverse-mode",
) -> Any:
    """The second derivatives of a scalar function, a block for each pair of inputs.

    ``vectorize`` and ``outer_jacobian_strategy`` are hints that have no effect.
    """
    _check_strategy(outer_jacobian_strategy)
    call = Evaluation(func, inputs, create_graph, strict)
    return call.like_inputs([_blocks(call, slope) for slope in call.gradient()])


def _blocks(call: Evaluation, output: Tensor) -> Any:
    flat = output.reshape(-1)
    rows = [call.pull_back([flat[i]], call.inputs, [None]) for i in range(len(flat))]
    blocks = [
        (stack([row[i] for row in rows]) if rows else x.new_zeros(0)).reshape(
            output.shape + x.shape
        )
        for i, x in enumerate(call.inputs)
    ]
    return call.like_inputs(call.released(blocks))


def _check_strategy(strategy: str) -> None:
    if strategy not in _STRATEGIES:
        raise AssertionError(f"the strategy must be one of {_STRATEGIES}, not {strategy!r}")
