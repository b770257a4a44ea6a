"""A function of nested containers as one of flat lists."""

from __future__ import annotations

from typing import Any

from .. import Tensor
from ..utils._pytree import tree_flatten, tree_unflatten
from ._arguments import Function
from ._linearization import check_differentiable, split_aux


class FlatCall:
    """Call it with tensors in place of its ``inputs``. It then knows its ``output_spec``.

    Attributes:
        aux: The leaves of the auxiliary output, which ``with_aux`` nests again.
    """

    def __init__(self, func: Function, primals: tuple[Any, ...], has_aux: bool) -> None:
        self.func, self.has_aux = func, has_aux
        self.inputs, self.input_spec = tree_flatten(primals)
        check_differentiable(self.inputs, "inputs")
        self.aux: list[Any] = []

    def __call__(self, *inputs: Tensor) -> list[Tensor]:
        result = self.func(*tree_unflatten(list(inputs), self.input_spec))
        if self.has_aux:
            result, aux = split_aux(result)
            self.aux, self._aux_spec = tree_flatten(aux)
        outputs, self.output_spec = tree_flatten(result)
        if not outputs or not all(isinstance(y, Tensor) for y in outputs):
            raise RuntimeError(f"the function must return tensors, not {[*map(type, outputs)]}")
        return outputs

    def with_aux(self, *results: Any) -> Any:
        """The results and any auxiliary output, as a tuple unless there is just one."""
        if self.has_aux:
            results = (*results, tree_unflatten(self.aux, self._aux_spec))
        return results if len(results) > 1 else results[0]
