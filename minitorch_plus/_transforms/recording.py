"""A list of the primitives that some code ran, which can run again on other tensors."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from .._core import HIDDEN, CooArray, state
from .._dispatch import Interpreter, Primitive, Tensor, bind, is_tensor
from .._dispatch.action import Action, bind_action
from .._kernels.transfer import to_host


class Recording(Interpreter):
    """While it is entered it notes every primitive, those of backward passes and optimizers too.

    It keeps each tensor that it meets. One that is neither an input nor a result of a step, such
    as a parameter, is used again as it is.

    Attributes:
        steps: Each primitive, its operands, its results, and what Python could see of those.
    """

    def __init__(self, inputs: Sequence[Tensor]) -> None:
        self.inputs = inputs
        self.steps: list[tuple[Primitive, list[Any], tuple[Any, ...], list[Any]]] = []
        # Autograd makes twins of what it saves. They are known by the array that they share.
        self._known: dict[int, tuple[Tensor, object]] = {}
        self._meet(inputs)

    def process(self, op: Primitive, operands: Sequence[Any], proceed: Callable[..., Any]) -> Any:
        originals = [self._original(x) for x in operands]
        result = proceed(op, *operands)
        results = result if type(result) is tuple else (result,)
        self.steps.append((op, originals, results, [_seen(x) for x in results]))
        self._meet([*originals, *results])
        return result

    def replay(self, inputs: Sequence[Tensor], outputs: Sequence[Any]) -> list[Any]:
        """Runs the steps on new inputs, and gives what stands for these recorded tensors.

        Raises:
            RuntimeError: A value or a shape that the recorded code could have read has changed.
        """
        new = dict(zip(map(id, self.inputs), inputs, strict=True))
        enabled, state.grad_enabled = state.grad_enabled, False
        try:
            for op, operands, results, seen in self.steps:
                given = [new.get(id(x), x) for x in operands]
                found: Any = bind_action(op, *given) if type(op) is Action else bind(op, *given)
                found = found if type(found) is tuple else (found,)
                if [_seen(x) for x in found] != seen:
                    raise RuntimeError(f"the recording depends on the result of {op.name()}")
                new.update((id(a), b) for a, b in zip(results, found, strict=True) if is_tensor(a))
        finally:
            state.grad_enabled = enabled
        return [new.get(id(x), x) for x in map(self._original, outputs)]

    def _meet(self, values: Sequence[Any]) -> None:
        for tensor in filter(is_tensor, values):
            self._known[id(tensor)] = tensor, None
            if tensor._data is not None:
                self._known[id(tensor._data)] = tensor, tensor._data
            if tensor._spec.form == HIDDEN:  # whose array is replaced when it is revealed
                self._known[id(tensor._storage)] = tensor, tensor._storage

    def _original(self, value: Any) -> Any:
        for key in (value, value._data, value._storage) if is_tensor(value) else ():
            if known := self._known.get(id(key)):
                return known[0]
        return value


def _seen(result: Any) -> object:
    """A tensor's shape, or all of a value that was read out."""
    if is_tensor(result):
        return result._spec.shape
    if type(result) is CooArray:
        return _seen(result.indices), _seen(result.values)
    return np.asarray(to_host(result)).tobytes() if hasattr(result, "strides") else repr(result)
