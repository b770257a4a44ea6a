"""One recorded call, through which vectors can be pulled back."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from .. import Tensor, autograd, is_grad_enabled, no_grad, zeros_like
from .._dispatch.graph.accumulate_grad import AccumulateGrad
from .._dispatch.graph.view import current_edge
from .._dispatch.wrapping import ordinary
from .._transforms.differentiating import differentiating
from .._transforms.forward.forward import Forward
from ..utils._pytree import tree_flatten, tree_map_only, tree_unflatten


class Linearization:
    """Calls ``func(*primals)``, and holds its ``inputs`` and ``outputs`` as flat lists.

    A result keeps its history only if a transform or a caller further out can use it.
    """

    def __init__(self, func: Callable[..., Any], primals: tuple[Any, ...], has_aux: bool) -> None:
        given, self.input_spec = tree_flatten(primals)
        check_differentiable(given, "inputs")
        tracked = [x.requires_grad and is_grad_enabled() for x in given]
        with differentiating():
            leaves = [
                x if t else ordinary(x).requires_grad_()
                for x, t in zip(given, tracked, strict=True)
            ]
            # A view is an edge of its own, even if the function also closes over the tensor.
            self.inputs = [x.view_as(x) for x in leaves]
            result = func(*tree_unflatten(self.inputs, self.input_spec))
        mark_spent([x for x, t in zip(leaves, tracked, strict=True) if not t])
        self._aux = []
        if has_aux:
            result, aux = split_aux(result)
            self._aux.append(tree_map_only(Tensor, released, aux))
        self.outputs, self.output_spec = tree_flatten(result)
        check_differentiable(self.outputs, "outputs")
        self.value = tree_map_only(Tensor, released, result)
        self._watched = _is_watched(self.outputs)

    def with_aux(self, *results: Any) -> Any:
        """The results and any auxiliary output, as a tuple unless there is just one."""
        results = (*results, *self._aux)
        return results if len(results) > 1 else results[0]

    def pull_back(
        self,
        outputs: Sequence[Tensor],
        seeds: Sequence[Tensor],
        retain: bool = True,
        record: bool | None = None,
    ) -> list[Tensor]:
        """``seeds`` times the Jacobian of ``outputs``."""
        return _gradients(
            outputs, self.inputs, seeds, retain, self._records(seeds) if record is None else record
        )

    def _records(self, vectors: Sequence[Tensor]) -> bool:
        return is_grad_enabled() and (self._watched or _is_watched(vectors))


def _gradients(
    outputs: Sequence[Tensor],
    inputs: Sequence[Tensor],
    seeds: Sequence[Tensor],
    retain: bool,
    record: bool,
) -> list[Tensor]:
    live = [i for i, y in enumerate(outputs) if y.requires_grad]
    found: Sequence[Tensor | None] = [None] * len(inputs)
    if live:
        ends, given = [outputs[i] for i in live], [seeds[i] for i in live]
        found = autograd.grad(ends, inputs, given, retain or record, record, allow_unused=True)
    return [zeros_like(x) if g is None else g for g, x in zip(found, inputs, strict=True)]


def mark_spent(leaves: Sequence[Tensor]) -> None:
    for leaf in leaves:
        leaf._accumulator.spent = True


def released(value: Tensor) -> Tensor:
    if not value.requires_grad or _is_watched([value]):
        return value
    with no_grad():
        return value.clone() if Forward.active() else value.detach()  # which drops tangents too


def _is_watched(values: Sequence[Tensor]) -> bool:
    """Whether their history reaches a leaf by which someone may still differentiate."""
    if not is_grad_enabled():
        return False
    if any(level.tracked for level in Forward.active()):
        return True
    pending: list[Any] = [edge[0] for edge in map(current_edge, values) if edge]
    seen = set()
    while pending:
        if (node := pending.pop()) not in seen:
            seen.add(node)
            if type(node) is AccumulateGrad and not node.spent:
                return True
            pending += [edge[0] for edge in node._edges if edge]
    return False


def split_aux(result: Any) -> tuple[Any, Any]:
    if not isinstance(result, tuple) or len(result) != 2:
        raise RuntimeError(
            f"with has_aux, the function must return (output, aux), not {type(result)}"
        )
    return result


def check_differentiable(values: Sequence[Any], name: str) -> None:
    if not values:
        raise RuntimeError(f"the function's {name} hold no tensor")
    for value in values:
        if not isinstance(value, Tensor) or not (value.is_floating_point() or value.is_complex()):
            found = value.dtype if isinstance(value, Tensor) else type(value)
            raise RuntimeError(
                f"the function's {name} must be float or complex tensors, not {found}"
            )
