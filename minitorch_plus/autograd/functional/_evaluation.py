"""One recorded call of the function that is being differentiated."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from ..._dispatch import Tensor, is_tensor
from ..._dispatch.wrapping import ordinary
from ..._transforms.gradients import grad

Tensors: TypeAlias = "Tensor | tuple[Tensor, ...]"


class Evaluation:
    """Holds the call's ``inputs`` and ``outputs`` as tuples. Make it with grad mode on."""

    def __init__(
        self, func: Callable[..., Any], inputs: Tensors, create_graph: bool, strict: bool
    ) -> None:
        self.create_graph, self.strict = create_graph, strict
        # Each gets an edge of its own, so that one tensor given twice counts as two inputs.
        self.inputs = tuple(
            x.view_as(x)
            if create_graph and x.requires_grad
            else ordinary(x.detach()).requires_grad_()
            for x in as_tuple(inputs, "inputs")
        )
        returned = func(*self.inputs)
        self.outputs = as_tuple(returned, "outputs of the function")
        self._several = isinstance(inputs, tuple), isinstance(returned, tuple)

    def like_inputs(self, values: Sequence[Any]) -> Any:
        """One value for each input, nested as the caller's were."""
        return tuple(values) if self._several[0] else values[0]

    def like_outputs(self, values: Sequence[Any]) -> Any:
        """One value for each output, nested as the function's were."""
        return tuple(values) if self._several[1] else values[0]

    def released(self, tensors: Sequence[Tensor]) -> Sequence[Tensor]:
        """Results for the caller, who gets their history only on request."""
        return tensors if self.create_graph else [tensor.detach() for tensor in tensors]

    def pull_back(
        self,
        outputs: Sequence[Tensor],
        inputs: Sequence[Tensor],
        seeds: Sequence[Tensor | None],
        create_graph: bool = False,
    ) -> list[Tensor]:
        """``grad``, with zeros wherever there is no dependence."""
        live = [index for index, output in enumerate(outputs) if output.requires_grad]
        record = create_graph or self.create_graph
        found: Sequence[Tensor | None] = [None] * len(inputs)
        if live:
            ends, given = [outputs[i] for i in live], [seeds[i] for i in live]
            found = grad(ends, inputs, given, True, record, allow_unused=True)
        if self.strict and (len(live) < len(outputs) or any(g is None for g in found)):
            raise RuntimeError(
                "an output of the function, or of its derivative, is independent of an input, "
                "which is not allowed in strict mode"
            )
        return [
            x.new_zeros(x.shape, requires_grad=self.create_graph) if g is None else g
            for g, x in zip(found, inputs, strict=True)
        ]

    def gradient(self) -> list[Tensor]:
        """The recorded gradient of a function that returns one number."""
        if self._several[1] or self.outputs[0].numel() != 1:
            raise RuntimeError(
                "the function should return a single Tensor with a single element, not shapes "
                f"{[list(output.shape) for output in self.outputs]}"
            )
        return self.pull_back(self.outputs, self.inputs, [None], create_graph=True)


def as_tuple(values: Any, name: str) -> tuple[Tensor, ...]:
    """A tensor or a tuple of tensors, as a tuple."""
    tensors = values if isinstance(values, tuple) else (values,)
    for value in tensors:
        if not is_tensor(value):
            raise TypeError(
                f"the {name} must be a Tensor or a tuple of Tensors, not {type(value).__name__}"
            )
    return tensors
