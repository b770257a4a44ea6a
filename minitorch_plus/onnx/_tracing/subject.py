"""A model and its example inputs, ready to be traced at any sizes."""

from __future__ import annotations

import dataclasses
import threading
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from ..._core import state
from ..._core.dtypes import int64
from ..._core.promotion import scalar_dtype
from ..._dispatch import is_tensor
from ...autograd import no_grad
from ...nn import Module
from ...nn.parameter import is_lazy
from ...utils._pytree import tree_is_leaf, tree_leaves
from .._graph.graph import Graph
from .._graph.node import INPUT, Node
from .._graph.value import Value
from .._inputs import Inputs
from .._sizes.expression import Expression
from .._sizes.guard import Guard
from .._sizes.stand_ins import standing_in
from .._sizes.symbol import Symbol, is_number
from ..errors import OnnxExporterError
from .snapshot import restoring
from .trace import Trace
from .tracer import Tracer

# How a model says that it doesn't take some sizes.
_REFUSALS = AssertionError, ArithmeticError, LookupError, RuntimeError, ValueError
_one_at_a_time = threading.RLock()  # since the stand-ins are the whole process's


class Subject:
    """All its traces add to one graph.

    Attributes:
        values: The graph's inputs.
    """

    def __init__(self, model: Callable[..., Any], inputs: Inputs, opset: int, folds: bool) -> None:
        self.model, self.inputs, self.folds = model, inputs, folds
        self.graph = Graph(opset)
        self.values = [
            Value(self.graph, Node(INPUT, name=name), 0, tensor.dtype)
            for name, tensor in inputs.tensors.items()
        ]
        for value, shape in reversed(list(zip(self.values, inputs.shapes.values(), strict=True))):
            for axis, size in enumerate(shape):
                if not isinstance(size, int):
                    found = value.op("Shape", kinds=[int64]).slice(0, axis, axis + 1)
                    if size._scale != 1 or size._offset:
                        found = (found - size._offset) / size._scale
                    self.graph.sizes[Expression("dim", size._root.__name__)] = found
        layers = model if isinstance(model, Module) else getattr(model, "__self__", None)
        self.root = layers if isinstance(layers, Module) else Module()
        named = *self.root.named_parameters(), *self.root.named_buffers()
        for name in [name for name, tensor in named if is_lazy(tensor)]:
            raise OnnxExporterError(f"{name} is not initialised yet: run the model once first")
        self._weights = {id(tensor): name for name, tensor in named}
        self._namespaces: dict[int, dict[str, Any]] = {}

    def trace(self, sizes: Mapping[str, int], is_general: bool = True) -> Trace:
        """Runs the model with these values of the dynamic sizes."""
        tracer = Tracer(self.graph, self.root, self._weights, self.folds, is_general)
        outputs, error = {}, None
        try:
            outputs = self._run(tracer, sizes)
        except Exception as raised:
            error = raised
        log = tracer.log
        error = log.failure or error
        log.close()
        if log.namespaces.keys() - self._namespaces.keys():
            self._namespaces |= log.namespaces  # where `int` and the like then get stand-ins
            return self.trace(sizes, is_general)
        if error and log.has_denied:
            return self.trace(sizes, is_general=False)
        is_refusal = isinstance(error, _REFUSALS) and not isinstance(error, OnnxExporterError)
        if error and not is_refusal and 0 not in sizes.values():  # few models mind empty inputs
            if sizes != self.inputs.sizes:
                error.add_note(f"at the sizes {sizes}, which the range of a Dim can rule out")
            raise error
        return Trace([g for g in log.guards.values() if _matters(g, error)], outputs, error)

    def _run(self, tracer: Tracer, sizes: Mapping[str, int]) -> dict[str, Value]:
        symbols = {n: Symbol(Expression("dim", n), size, tracer.log) for n, size in sizes.items()}
        tensors = []
        for value, (name, example) in zip(self.values, self.inputs.tensors.items(), strict=True):
            spec = example._spec.like(self.inputs.shape_at(name, symbols))
            tensors.append(tracer.tensor_for(value, spec))
        args, kwargs = self.inputs.arguments(tensors)
        with _one_at_a_time, restoring(self.model, self.root, args, kwargs), no_grad():
            outer, state.exporting = state.exporting, True
            try:
                with standing_in(self._namespaces.values()), tracer:
                    returned = self.model(*args, **kwargs)
            finally:
                state.exporting = outer
            outputs: dict[str, Value] = {}
            for name, x in flat_outputs(returned):
                value = (
                    tracer.value_of(x) if is_tensor(x) else self.graph.scalar(x, scalar_dtype(x))
                )
                outputs[name] = value
            return outputs


def _matters(guard: Guard, error: Exception | None) -> bool:
    """An op that refused sizes because they differ may take others. That one is 1 is not tried."""
    if error is None or not guard.declines_shortcut:
        return not guard.declines_shortcut
    return not any(type(x) is int and x <= 1 for x in guard.condition.args)


def flat_outputs(returned: Any, name: str = "") -> Iterator[tuple[str, Any]]:
    """The tensors and numbers in what a model returned, each with a name."""
    if is_tensor(returned) or is_number(returned):
        yield name if name[:1].isalpha() else f"output_{name}".rstrip("_"), returned
    elif returned is not None and not isinstance(returned, str):
        for key, part in _parts(returned):
            yield from flat_outputs(part, f"{name}_{key}" if name else str(key))


def _parts(x: Any) -> list[tuple[Any, Any]]:
    if isinstance(x, Mapping):
        return list(x.items())
    if isinstance(x, tuple | list):
        return list(zip(getattr(x, "_fields", range(len(x))), x, strict=True))
    if not tree_is_leaf(x):
        return list(enumerate(tree_leaves(x)))
    if dataclasses.is_dataclass(x):
        return [(field.name, getattr(x, field.name)) for field in dataclasses.fields(x)]
    raise OnnxExporterError(
        f"the model returns a {type(x).__name__}, but only tensors and numbers, in tuples, lists, "
        "dicts, dataclasses and registered pytree nodes, can be exported"
    )
