"""The base of every operation."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

from ..core.arrays import Array, Shape, namespace_of
from ..core.coo_array import CooArray
from ..core.tensor_data import TensorData
from ..core.thread_state import state
from ..kernels.allocation import with_idle_memory, zeros
from ..kernels.reference.copying import copy_into
from .layout import wrap_result
from .link import alias, wrap
from .node import Edge, Node, next_sequence
from .saved_tensors import Saved, restore, save

if TYPE_CHECKING:
    from .._tensor import Tensor
    from ..core.dtype import dtype
    from .lazy_gradient import LazyGradient

Gradient: TypeAlias = "Tensor | LazyGradient | None"
Gradients: TypeAlias = "Gradient | Sequence[Gradient]"

ALL = range(1 << 30)


class Op(Node):
    """One operation: its kernel and derivative, and, once applied, its node in the graph.

    The constructor takes the settings that are not tensors. An instance is applied once.

    Attributes:
        saves: The inputs that backward reads through ``input(i)``, or ``ALL``.
        saves_crossed: Input 0 is needed only for the gradient of input 1, and the reverse.
        saves_result: Backward reads the outputs through ``result(i)``.
        differentiable: If False, results never require a gradient.
        constant_outputs: Floating-point outputs that have no gradient.
        widens: Half-precision inputs reach ``forward`` as float32, and the results are rounded
            back. An op that only moves data turns this off.
        follows_strides: The result shows the order in memory that ``forward`` gave it. Otherwise
            it looks row-major, whatever its order.
        fills_target: ``forward_into`` writes every element of ``out``.
        reuses_gradient: ``fused_backward`` may get a second argument, True, when no one else
            holds the gradient. It may then overwrite it, and return it.
        gives_view: It is a ``ViewOp``.
    """

    saves: Sequence[int] = ()
    saves_crossed = False
    saves_result = False
    differentiable = True
    constant_outputs: Sequence[int] = ()
    widens = True
    follows_strides = False
    fills_target = False
    gives_view = False

    _inputs: dict[int, Saved] | None = None
    _results: list[Saved] | None = None
    _kept: tuple[Any, ...] | None = None
    _outputs: Sequence[tuple[int, Shape, dtype]] = ()  # the differentiable ones, if several
    _fusable = False

    def __init_subclass__(cls) -> None:
        cls._fusable = cls.fused_backward is not Op.fused_backward

    def forward(self, *args: Any, **kwargs: Any) -> Any:
        """Arrays in; one new array out, or a tuple of them. It must not change its inputs."""
        raise NotImplementedError

    def forward_into(self, out: Array, *arrays: Any) -> None:
        """The in-place form. Override it where the kernel can write straight to ``out``."""
        copy_into(out, self.forward(*arrays))

    def forward_sparse(self, *args: Any, **kwargs: Any) -> Any:
        """Takes the place of ``forward`` when an input is a ``CooArray``."""
        raise NotImplementedError(
            f"{type(self).__name__} does not take sparse tensors; call to_dense() first"
        )

    def forward_sparse_into(self, out: Array, *arrays: Any) -> None:
        """The in-place form of ``forward_sparse``, for a dense target."""
        copy_into(out, self.forward_sparse(*arrays))

    def backward(self, *args: Any, **kwargs: Any) -> Gradients:
        """Takes a gradient for each differentiable output, and gives one for each input.

        It is written in tensor ops, so it has a derivative too. The engine sums each gradient
        down to its input's shape and casts it to its dtype. Trailing Nones may be left out.
        """
        raise NotImplementedError(f"the derivative of {type(self).__name__} is not implemented")

    def fused_backward(self, *args: Any, **kwargs: Any) -> Any:
        """A faster ``backward`` on arrays, for when no graph is being recorded.

        It returns a tuple of new, distinct arrays (or Nones), or ``NotImplemented`` to decline.
        """
        return NotImplemented

    def input(self, index: int = 0) -> Tensor:
        """A saved input. One that was a number or None comes back as that."""
        inputs = self._inputs
        value: Tensor = restore(None if inputs is None else inputs[index], self)
        return value

    def input_array(self, index: int = 0) -> Array:
        """A saved input as an array, for ``fused_backward``."""
        inputs = self._inputs
        value = restore(None if inputs is None else inputs[index], self)
        data = getattr(value, "_data", value)
        return value._values if data is None and value is not None else data

    def input_shape(self, index: int = 0) -> Shape:
        """The shape of an input that requires a gradient, whether or not it was saved."""
        edge = self._edges[index]
        assert edge is not None
        return edge[2]

    def result(self, index: int = 0) -> Tensor:
        """A saved output, which has this node as its history if a graph is being recorded."""
        results = self._results
        tensor: Tensor = restore(None if results is None else results[index], self)
        if state.grad_enabled and self._has_gradient(index, tensor):
            slot = [output[0] for output in self._outputs].index(index) if self._outputs else 0
            tensor = alias(tensor)
            tensor._edge = self, slot, tensor._values.shape, tensor._dtype
        return tensor

    def keep(self, *values: Any) -> None:
        """Holds by-products of ``forward``, such as a mask, until backward has run."""
        self._kept = values

    def kept(self) -> tuple[Any, ...]:
        """What ``keep`` was given."""
        return self._kept if self._kept is not None else restore(None, self)

    def _has_gradient(self, index: int, output: Tensor) -> bool:
        return output._dtype._differentiable and index not in self.constant_outputs

    def _saves_input(self, index: int) -> bool:
        if self.saves_crossed and index < 2:
            return self._edges[1 - index] is not None
        return index in self.saves

    def _save_inputs(self, inputs: Sequence[Any]) -> None:
        self._inputs = saved = {}
        plainly = state.saved_tensor_hooks is None
        for index, value in enumerate(inputs):
            if self._saves_input(index):
                simple = plainly and isinstance(value, TensorData)
                saved[index] = (value, value._counter[0]) if simple else save(value)

    def _record(self, inputs: Sequence[Any], output: Tensor) -> Edge | None:
        """Joins the graph, once ``_edges`` is set; returns the edge that the output is to have."""
        if not output._dtype._differentiable:
            return None
        self._sequence = next_sequence()
        if inputs and (self.saves or self.saves_crossed):
            self._save_inputs(inputs)
        if self.saves_result:
            self._results = [save(alias(output))]
        data = output._data
        return self, 0, (output._values if data is None else data).shape, output._dtype

    def _record_several(self, inputs: Sequence[Any], outputs: Sequence[Tensor]) -> None:
        self._sequence = next_sequence()
        self._save_inputs(inputs)
        if self.saves_result:
            self._results = [save(alias(output)) for output in outputs]
        self._outputs = [
            (index, output._values.shape, output._dtype)
            for index, output in enumerate(outputs)
            if self._has_gradient(index, output)
        ]
        self._output_count = len(self._outputs)
        for slot, (index, shape, kind) in enumerate(self._outputs):
            outputs[index]._edge = self, slot, shape, kind

    def _propagate(self, grads: Sequence[Any], *spare: bool) -> tuple[Sequence[Any], bool]:
        if self._output_count > 1:
            grads = self._with_zeros_for_unused(grads)
        if self._fusable and not state.grad_enabled:
            given = [grads[0]._values] if len(grads) == 1 else [grad._values for grad in grads]
            if type(given[0]) is not CooArray:
                where = grads[0]._device
                try:
                    arrays = where._context().run(self.fused_backward, *given, *spare)
                except MemoryError:
                    if spare:  # which may be overwritten by now
                        raise
                    run = where._context().run
                    arrays = with_idle_memory(self.name(), run, self.fused_backward, *given)
                if arrays is not NotImplemented:
                    results: Any = []
                    for array in arrays:
                        results.append(array if array is None else wrap_result(array, where))
                    return results, True
        results = self.backward(*grads)
        return (results if isinstance(results, (tuple, list)) else (results,)), False

    def _propagate_spare(self, grads: Sequence[Any]) -> tuple[Sequence[Any], bool]:
        return self._propagate(grads, True)

    def _with_zeros_for_unused(self, grads: Sequence[Any]) -> list[Tensor]:
        where = next(grad._device for grad in grads if grad is not None)
        return [
            wrap(zeros(shape, kind._numpy, namespace_of(where)), where) if grad is None else grad
            for grad, (_, shape, kind) in zip(grads, self._outputs, strict=True)
        ]

    def _release(self) -> None:
        self._inputs = self._results = self._kept = None
