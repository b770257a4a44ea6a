"""``backward`` and ``grad``: the two ways to start a backward pass."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

from .._dispatch import Tensor, bind, is_sparse, is_tensor
from .._dispatch.filled import Filled
from .._dispatch.graph.node import Edge
from .._dispatch.graph.view import current_edge, is_leaf
from .backward_pass import BackwardPass
from .batching.mapping import map_over

Tensors: TypeAlias = "Tensor | Iterable[Tensor]"
Seeds: TypeAlias = "Tensor | Sequence[Tensor | None] | None"


def backward(
    tensors: Tensors,
    grad_tensors: Seeds = None,
    retain_graph: bool | None = None,
    create_graph: bool = False,
    *,
    inputs: Tensors | None = None,
) -> None:
    """Adds the gradient of ``tensors`` to the ``.grad`` of every leaf that they depend on.

    Args:
        tensors: What to differentiate.
        grad_tensors: The gradient of each; it may be left out for a single number.
        retain_graph: Keep the saved values, so that backward can run again.
        create_graph: Record the backward pass itself, for higher derivatives.
        inputs: Only these tensors get a gradient.
    """
    roots, seeds = _start(tensors, grad_tensors)
    targets = None
    if inputs is not None:
        wanted = _as_tensors(inputs, "inputs")
        targets = _target_edges(wanted)
        for tensor in wanted:
            if not is_leaf(tensor):
                tensor.retain_grad()
    retain = create_graph if retain_graph is None else retain_graph
    BackwardPass(retain, create_graph, targets).run(roots, seeds)


def grad(
    outputs: Tensors,
    inputs: Tensors,
    grad_outputs: Seeds = None,
    retain_graph: bool | None = None,
    create_graph: bool = False,
    only_inputs: bool = True,
    allow_unused: bool | None = None,
    is_grads_batched: bool = False,
    materialize_grads: bool = False,
) -> tuple[Any, ...]:
    """Returns the gradient of ``outputs`` for each of ``inputs``, and leaves their ``.grad`` alone.

    Args:
        outputs: What to differentiate.
        inputs: What to differentiate by.
        grad_outputs: The gradient of each output; it may be left out for a single number.
        retain_graph: Keep the saved values, so that backward can run again.
        create_graph: Record the backward pass itself, for higher derivatives.
        only_inputs: Must be True; use ``backward`` to fill ``.grad``.
        allow_unused: Give None, not an error, for an input that the outputs don't depend on.
        is_grads_batched: ``grad_outputs`` have an extra first dimension, and so do the results.
        materialize_grads: Give zeros for an unused input.

    Example:
        >>> x = torch.tensor(3.0, requires_grad=True)
        >>> torch.autograd.grad(x * x, x)
        (tensor(6.),)
    """
    if not only_inputs:
        raise ValueError("only_inputs=False is not supported: use backward() to fill .grad")
    if materialize_grads and allow_unused is False:
        raise ValueError("allow_unused can't be False when materialize_grads is True")
    ends, wanted = _as_tensors(outputs, "outputs"), _as_tensors(inputs, "inputs")
    targets = _target_edges(wanted)
    retain = create_graph if retain_graph is None else retain_graph

    walks: list[BackwardPass] = []

    def pull_back(given: Seeds, keep: bool) -> list[Tensor | None]:
        walk = BackwardPass(keep, create_graph, targets, accumulate=False)
        walk.run(*_start(ends, given))
        walks[:] = [walk]
        found = [walk.gradient(edge) for edge in targets]
        for index, tensor in enumerate(wanted):
            if found[index] is None and materialize_grads:
                found[index] = tensor.new_zeros(tensor.shape, requires_grad=create_graph)
            elif found[index] is None and not allow_unused:
                raise RuntimeError(
                    f"The differentiated Tensor at index {index} appears to not have been used "
                    "in the graph. Set allow_unused=True if this is the desired behavior."
                )
            elif (slope := found[index]) is not None and tensor.is_contiguous():
                # So that it can be viewed, whichever way our derivatives happened to leave it.
                found[index] = slope if is_sparse(slope) else slope.contiguous()
        return found

    if not is_grads_batched:
        return tuple(pull_back(grad_outputs, retain))
    batches = _as_tensors(grad_outputs, "grad_outputs")
    if len(sizes := {batch.shape[:1] for batch in batches}) > 1 or () in sizes:
        raise RuntimeError(
            f"batched grad_outputs need one first size, not {sorted(map(list, sizes))}"
        )
    # The graph is kept meanwhile, in case the examples have to take turns.
    found = tuple(map_over(lambda *given: pull_back(given, True), batches))
    for node in () if retain else walks[0].needed or ():
        if any(edge and edge[0] in (walks[0].needed or ()) for edge in node._edges):
            node._release()
    return found


def _as_tensors(given: Any, name: str) -> list[Tensor]:
    tensors = [given] if is_tensor(given) or not isinstance(given, Iterable) else list(given)
    if not tensors:
        raise RuntimeError(f"`{name}` can't be empty")
    for tensor in tensors:
        if not is_tensor(tensor):
            raise TypeError(f"`{name}` must hold Tensors, not {type(tensor).__name__}")
    return tensors


def _target_edges(tensors: Sequence[Tensor]) -> list[Edge]:
    edges = [current_edge(tensor) for tensor in tensors]
    if None in edges:
        raise RuntimeError(
            f"One of the differentiated Tensors does not require grad (index {edges.index(None)})"
        )
    return [edge for edge in edges if edge is not None]


def _start(outputs: Tensors, given: Seeds) -> tuple[list[Edge], list[Tensor]]:
    """Each output's edge, and the gradient to send down it."""
    tensors = _as_tensors(outputs, "outputs")
    grads = [None] * len(tensors) if given is None else [given] if is_tensor(given) else list(given)
    if len(grads) != len(tensors):
        raise RuntimeError(f"got {len(tensors)} tensors and {len(grads)} gradients")
    roots, seeds = [], []
    for index, (tensor, seed) in enumerate(zip(tensors, grads, strict=True)):
        edge = current_edge(tensor)
        if edge is None or tensor._edge is None:
            raise RuntimeError(
                f"element {index} of tensors does not require grad and does not have a grad_fn"
            )
        roots.append(edge)
        seeds.append(_seed(tensor, seed, index))
    return roots, seeds


def _seed(output: Tensor, given: object, index: int) -> Tensor:
    if given is None:
        if output._spec.size != 1 or output._dtype.is_complex:
            raise RuntimeError(
                "grad can be implicitly created only for scalar outputs that are real, but got "
                f"{output.dtype} of shape {list(output.shape)}"
            )
        return bind(Filled(output._spec.like()), 1)
    if not is_tensor(given):
        raise TypeError(f"gradients can be either Tensors or None, but got {type(given).__name__}")
    if (
        given._spec.shape != output._spec.shape
        or given._dtype.is_complex != output._dtype.is_complex
    ):
        raise RuntimeError(
            f"Mismatch in shape or dtype: grad_output[{index}] is {given.dtype} "
            f"{list(given.shape)} and output[{index}] is {output.dtype} {list(output.shape)}"
        )
    return given
