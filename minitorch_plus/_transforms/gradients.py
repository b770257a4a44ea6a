"""``backward`` and ``grad``: the two ways to start a backward pass."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

from .._core import Spec, state
from .._dispatch import Tensor, bind, is_sparse, is_tensor
from .._dispatch.filled import Filled
from .._dispatch.graph.gradient_edge import GradientEdge
from .._dispatch.graph.node import Edge, Node
from .._dispatch.graph.view import current_edge, is_leaf
from .backward_pass import BackwardPass
from .batching.mapping import map_over

Place: TypeAlias = "Tensor | GradientEdge"
Places: TypeAlias = "Place | Iterable[Place]"
Inputs: TypeAlias = "Places | dict[str, Tensor]"
Seeds: TypeAlias = "Tensor | Sequence[Tensor | None] | None"


def backward(
    tensors: Places,
    grad_tensors: Seeds = None,
    retain_graph: bool | None = None,
    create_graph: bool = False,
    *,
    inputs: Inputs | None = None,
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
        wanted = _as_places(inputs, "inputs")
        targets = _target_edges(wanted)
        for tensor in wanted:
            if is_tensor(tensor) and not is_leaf(tensor):
                tensor.retain_grad()
    retain = create_graph if retain_graph is None else retain_graph
    BackwardPass(retain, create_graph, targets).run(roots, seeds)


def grad(
    outputs: Places,
    inputs: Inputs,
    grad_outputs: Seeds = None,
    retain_graph: bool | None = None,
    create_graph: bool = False,
    only_inputs: bool = True,
    allow_unused: bool | None = None,
    is_grads_batched: bool = False,
    materialize_grads: bool = False,
) -> Any:
    """Returns the gradient of ``outputs`` for each of ``inputs``, and leaves their ``.grad`` alone.

    Args:
        outputs: What to differentiate.
        inputs: What to differentiate by. A dict of tensors gives a dict, and not a tuple.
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
    ends, wanted = _as_places(outputs, "outputs"), _as_places(inputs, "inputs")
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
                if not is_tensor(tensor):
                    raise RuntimeError(
                        "materialize_grads cannot be used when the given input is a GradientEdge "
                        f"(index {index})"
                    )
                found[index] = tensor.new_zeros(tensor.shape, requires_grad=create_graph)
            elif found[index] is None and not allow_unused:
                raise RuntimeError(
                    f"The differentiated Tensor at index {index} appears to not have been used "
                    "in the graph. Set allow_unused=True if this is the desired behavior."
                )
            elif (slope := found[index]) is not None and (
                not is_tensor(tensor) or tensor.is_contiguous()
            ):
                # So that it can be viewed, whichever way our derivatives happened to leave it.
                found[index] = slope if is_sparse(slope) else slope.contiguous()
        return found

    def like_inputs(found: Iterable[Any]) -> Any:
        return dict(zip(inputs, found, strict=True)) if isinstance(inputs, dict) else tuple(found)

    if not is_grads_batched:
        return like_inputs(pull_back(grad_outputs, retain))
    batches = _as_places(grad_outputs, "grad_outputs")
    if len(sizes := {batch.shape[:1] for batch in batches}) > 1 or () in sizes:
        raise RuntimeError(
            f"batched grad_outputs need one first size, not {sorted(map(list, sizes))}"
        )
    # The graph is kept meanwhile, in case the examples have to take turns.
    found = like_inputs(map_over(lambda *given: pull_back(given, True), batches))
    for node in () if retain else walks[0].needed or ():
        if any(edge and edge[0] in (walks[0].needed or ()) for edge in node._edges):
            node._release()
    return found


def _as_places(given: Any, name: str) -> list[Any]:
    if is_tensor(given) or type(given) is GradientEdge:
        return [given]
    given = given.values() if isinstance(given, dict) and name == "inputs" else given
    places = list(given) if isinstance(given, Iterable) else [given]
    if not places:
        raise RuntimeError(f"`{name}` can't be empty")
    for place in places:
        if not (is_tensor(place) or type(place) is GradientEdge):
            raise TypeError(f"`{name}` must hold Tensors, not {type(place).__name__}")
    return places


def _edge_at(place: GradientEdge) -> Any:
    """Its spec is None if the node doesn't know it."""
    node, index = place[:2]
    if not isinstance(node, Node) or index not in range(node._output_count):
        raise RuntimeError(f"a GradientEdge needs a node and one of its outputs, not {place[:2]}")
    return node, index, node._output_spec(index)


def _target_edges(places: Sequence[Place]) -> list[Edge]:
    edges = [current_edge(place) if is_tensor(place) else _edge_at(place) for place in places]
    if None in edges:
        raise RuntimeError(
            f"One of the differentiated Tensors does not require grad (index {edges.index(None)})"
        )
    return [edge for edge in edges if edge is not None]


def _start(outputs: Places, given: Seeds) -> tuple[list[Edge], list[Tensor]]:
    """Each output's edge, and the gradient to send down it."""
    places = _as_places(outputs, "outputs")
    grads = [None] * len(places) if given is None else [given] if is_tensor(given) else list(given)
    if len(grads) != len(places):
        raise RuntimeError(f"got {len(places)} tensors and {len(grads)} gradients")
    roots, seeds = [], []
    for index, (place, seed) in enumerate(zip(places, grads, strict=True)):
        if type(place) is GradientEdge:
            node, slot, spec = _edge_at(place)
            if (spec := spec or getattr(seed, "_spec", None)) is None:
                raise RuntimeError(f"output {index}, an edge to {node.name()}, needs its gradient")
            roots.append((node, slot, spec))
        elif (edge := current_edge(place)) is None or place._edge is None:
            raise RuntimeError(
                f"element {index} of tensors does not require grad and does not have a grad_fn"
                + ": a derivative has no translation to ONNX" * state.exporting
            )
        else:
            spec = place._spec
            roots.append(edge)
        seeds.append(_seed(spec, seed, index))
    return roots, seeds


def _seed(output: Spec, given: object, index: int) -> Tensor:
    if given is None:
        if output.size != 1 or output.dtype.is_complex:
            raise RuntimeError(
                "grad can be implicitly created only for scalar outputs that are real, but got "
                f"{output.dtype} of shape {list(output.shape)}"
            )
        return bind(Filled(output.like()), 1)
    if not is_tensor(given):
        raise TypeError(f"gradients can be either Tensors or None, but got {type(given).__name__}")
    if given._spec.shape != output.shape or given._dtype.is_complex != output.dtype.is_complex:
        raise RuntimeError(
            f"Mismatch in shape or dtype: grad_output[{index}] is {given.dtype} "
            f"{list(given.shape)} and output[{index}] is {output.dtype} {list(output.shape)}"
        )
    return given
