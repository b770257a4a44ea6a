"""What the recurrent ops share."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, ClassVar

from ..._core import Array, Shape, Spec
from ..._dispatch import ALL, Gradients, OpNode, Primitive, Tensor, bind_several, decomposed
from ..shaping.cat import cat
from .recurrence_backward import RecurrenceBackward

GATES = {"RNN_TANH": 1, "RNN_RELU": 1, "GRU": 3, "LSTM": 4}


class Recurrence(Primitive):
    """From ``(x, *states, *weights, steps)`` to ``(outputs, *states)``, as the kernels have them.

    The by-products are the kernels' ``before`` and ``gates``. A subclass gives its kernels, and
    ``step``: the same rule in tensor ops, which serves for higher derivatives.
    """

    mode: str
    saved_gates: ClassVar[int]
    state_count: ClassVar[int] = 1
    saves = ALL
    by_products = 2
    jvp = batch = decomposed

    def infer(self, x: Spec, *others: Any) -> tuple[Spec, ...]:
        """Users can put in weights of any shape, and the kernels trust what they get."""
        states, (weight, *extra, _) = others[: self.state_count], others[self.state_count :]
        rows, (batch, shown), size = x.shape[0], states[0].shape, states[-1].shape[1]
        gates = GATES[self.mode] * size
        expected = [(x, (rows, gates)), (weight, (gates, shown))]
        expected += [(state, (batch, state.shape[1])) for state in states]
        extra_shape = self.extra_shape(shown, size)
        for spec, shape in (*expected, *[(spec, extra_shape) for spec in extra if spec]):
            if spec.shape != shape or spec.dtype is not x.dtype:
                raise RuntimeError(
                    f"{self.mode}: expected a weight or state of {x.dtype} "
                    f"{list(shape)}, but got {spec.dtype} {list(spec.shape)}"
                )
        out, saved = x.like((rows, shown)), x.like((self.saved_gates, rows, size))
        return out, *[state.like() for state in states], out, saved

    def extra_shape(self, shown: int, size: int) -> Shape:
        """The shape of the second weight, which is a bias unless a subclass says otherwise."""
        return (GATES[self.mode] * size,)

    def step(self, *args: Any) -> Sequence[Tensor]:
        """The next states, from one step's rows of ``x``, the states and the weights."""
        raise NotImplementedError

    def gradients(self, *args: Any) -> Sequence[Array]:
        """Takes the by-products, the results' gradients, the weights and the steps, as arrays.

        It gives the gradients of ``before @ weight.T``, ``x``, the states and any second weight.
        """
        raise NotImplementedError

    def vjp(self, node: OpNode, *grads: Tensor) -> Gradients:
        wanted = node.wanted()
        inputs = map(node.input, range(len(wanted)))
        return bind_several(RecurrenceBackward(self, wanted), *node.by_products(), *grads, *inputs)

    def decompose(self, x: Tensor, *others: Any) -> tuple[Tensor, ...]:
        states, (*weights, steps) = others[: self.state_count], others[self.state_count :]
        outputs = {}
        for first, n in steps.tolist():
            new = self.step(x[first : first + n], *(old[:n] for old in states), *weights)
            outputs[first] = new[0]
            pairs = zip(new, states, strict=True)
            states = tuple([head if n == len(old) else cat([head, old[n:]]) for head, old in pairs])
        return cat([outputs[first] for first in sorted(outputs)]), *[x.clone() for x in states]
