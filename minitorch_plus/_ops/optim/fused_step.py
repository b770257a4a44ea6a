"""Runs an optimizer's kernel on a parameter and its buffers."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from operator import itemgetter
from typing import Any

from ..._core import CPU, Array, Spec, state
from ..._core.dtypes import dtype_of
from ..._dispatch import Kernel, Tensor, Write, bind
from ..._dispatch.primitive import marked
from ..._kernels.ir.tracing import changing_places
from ..._kernels.pending import waiting
from ..._kernels.reference.optimizers import apply_rule
from ..._kernels.rehearsal import posted
from ..views.view_as_real import view_as_real

MOST_SETTINGS = 4  # a schedule of momentum has new ones at each step


class FusedStep(Write):
    """Updates a parameter and its buffers in place. It is named after its rule.

    Its operands are the parameter, the gradient, the buffers, and last the tuple of the rule's
    numbers, which may change at every step.
    """

    rule: Kernel
    writes = (0, 2, 3, 4)
    differentiable = False
    widens = False

    def name(self) -> str:
        return self.rule.__name__

    def infer(self, param: Spec, *others: Any) -> None:
        if not param.dtype._differentiable:
            raise RuntimeError(f"{self.name()}: can't optimize a parameter of {param.dtype}")
        for index, other in enumerate(others[:-1]):
            if other is not None and (other.shape, other.dtype) != (param.shape, param.dtype):
                raise RuntimeError(
                    f"{self.name()}: the parameter is {param.dtype} of shape {list(param.shape)}, "
                    f"but its {'optimizer state' if index else 'gradient'} is {other.dtype} "
                    f"of shape {list(other.shape)}"
                )

    def kernel(self, param: Spec, *others: Any) -> Kernel:
        if param.device is not CPU:
            return self._queued
        plain = not any(x.form or x.flip for x in (param, *others[:-1]) if x is not None)
        return marked(self._by_settings(len(others)), posts=True) if plain else self.forward

    def _by_settings(self, arrays: int) -> Kernel:
        """It keeps scripts for the first few settings that it meets, whatever the changing ones."""
        changing = [place - arrays for place in changing_places(self.rule)]
        others = set(range(self.rule.__code__.co_argcount - arrays)) - set(changing)
        fixed_of, scripts = itemgetter(*others), dict[Any, Kernel]()

        def with_changing(first: Sequence[Any], *given: Any) -> None:
            settings = list(first)
            for place, number in zip(changing, given[arrays:], strict=True):
                settings[place] = number
            self.forward(*given[:arrays], settings)

        def step(*given: Any) -> Any:
            if (script := scripts.get(fixed := fixed_of(settings := given[-1]))) is None:
                if len(scripts) == MOST_SETTINGS:
                    return waiting(self.forward, *given)
                script = scripts[fixed] = posted(partial(with_changing, settings), (), (), 0)
            return script(*given[:-1], *map(settings.__getitem__, changing))

        return step

    def _queued(self, *given: Any) -> None:
        """Leaves a step on a GPU to be launched with others, if it can be."""
        if (queue := state.step_queue) is not None:
            if queue.add(self.rule, given[:-1], given[-1]):
                return
            queue.flush()  # what was queued may be this parameter's earlier step
        self.forward(*given)

    def forward(self, param: Array, *given: Any) -> None:
        *others, settings = given
        if param.dtype.kind != "f" and (kind := dtype_of(param.dtype)).is_complex:
            part = kind.to_real()._numpy
            param = param[..., None].view(part)
            others = [a if a is None else a[..., None].view(part) for a in others]
        apply_rule(param, self.rule, others, settings)


def fused_step(
    rule: Kernel, param: Tensor, grad: Tensor, buffers: Sequence[Tensor | None], *settings: Any
) -> None:
    """Calls ``rule(param, grad, *buffers, *settings)`` on the arrays.

    In grad mode it calls the rule on the tensors, so that the step is recorded.
    """
    if state.grad_enabled:
        tensors = [param, grad, *buffers]
        if param.is_complex():
            tensors = [x if x is None else view_as_real(x) for x in tensors]
        rule(*tensors, *settings)
    else:
        bind(FusedStep(rule), param, grad, *buffers, settings)
