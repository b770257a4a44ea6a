"""Whole Jacobians and Hessians."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ..._dispatch import Tensor
from ..._dispatch.wrapping import ordinary
from ..._transforms.differentiating import differentiating
from .._jacobian import columns, rows
from ._evaluation import Evaluation, Tensors, as_tuple

_STRATEGIES = ("reverse-mode", "forward-mode")


@differentiating()
def jacobian(
    func: Callable[..., Any],
    inputs: Tensors,
    create_graph: bool = False,
    strict: bool = False,
    vectorize: bool = False,
    strategy: str = "reverse-mode",
) -> Any:
    """The derivative of each output by each input, of shape ``output.shape + input.shape``.

    It takes a backward pass for each row, or with ``vectorize`` one batched pass for all. The
    ``strategy`` ``"forward-mode"`` goes by columns instead. It is a hint, which ``create_graph``
    and ``strict`` overrule.

    Example:
        >>> torch.autograd.functional.jacobian(lambda x: x * x, torch.tensor([1.0, 2.0]))
        tensor([[2., 0.],
                [0., 4.]])
    """
    if _is_forward(strategy, create_graph, strict):
        return _by_columns(func, inputs, vectorize)
    call = Evaluation(func, inputs, create_graph, strict)
    return call.like_outputs([_blocks(call, output, vectorize) for output in call.outputs])


@differentiating()
def hessian(
    func: Callable[..., Any],
    inputs: Tensors,
    create_graph: bool = False,
    strict: bool = False,
    vectorize: bool = False,
    outer_jacobian_strategy: str = "reverse-mode",
) -> Any:
    """The second derivatives of a scalar function, a block for each pair of inputs.

    ``vectorize`` and ``outer_jacobian_strategy`` are as for ``jacobian``.
    """
    if _is_forward(outer_jacobian_strategy, create_graph, strict):

        def gradient(*given: Tensor) -> Any:
            call = Evaluation(func, given if isinstance(inputs, tuple) else given[0], True, False)
            return call.like_inputs(call.gradient())

        return _by_columns(gradient, inputs, vectorize, tracked=True)
    call = Evaluation(func, inputs, create_graph, strict)
    return call.like_inputs([_blocks(call, slope, vectorize) for slope in call.gradient()])


def _blocks(call: Evaluation, output: Tensor, vectorize: bool) -> Any:
    def product(seed: Tensor) -> list[Tensor]:
        return call.pull_back([output], call.inputs, [seed])

    return call.like_inputs(call.released(rows(product, [output], together=vectorize)[0]))


def _by_columns(
    func: Callable[..., Any], inputs: Tensors, vectorize: bool, tracked: bool = False
) -> Any:
    given = [ordinary(x.detach()).requires_grad_(tracked) for x in as_tuple(inputs, "inputs")]
    several = []

    def function(*duals: Tensor) -> Any:
        several.append(isinstance(returned := func(*duals), tuple))
        return as_tuple(returned, "outputs of the function"), ()

    blocks = columns(function, given, together=vectorize)[0]
    found = [tuple([block.detach() for block in row]) for row in blocks]
    nested = tuple([row if isinstance(inputs, tuple) else row[0] for row in found])
    return nested if several[0] else nested[0]


def _is_forward(strategy: str, create_graph: bool, strict: bool) -> bool:
    if strategy not in _STRATEGIES:
        raise AssertionError(f"the strategy must be one of {_STRATEGIES}, not {strategy!r}")
    return strategy == "forward-mode" and not (create_graph or strict)
