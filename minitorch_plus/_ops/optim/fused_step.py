"""Runs an optimizer's kernel on a parameter and its buffers."""

from __future__ import annotations

import inspect
from collections.abc import Sequence
from typing import Any

from ..._core import CPU, Spec, state
from ..._core.dtypes import dtype_of
from ..._dispatch import Kernel, Tensor, Write, bind
from ..._kernels.reference.copying import cast, copy_into
from ..views.view_as_real import view_as_real


class FusedStep(Write):
    """Updates a parameter and its buffers in place. It is named after its rule.

    Its operands are the parameter, the gradient, the buffers, and last the tuple of the rule's
    numbers, which may change at every step.
    """

    rule: Kernel
    writes = (0, 2, 3, 4)
    differentiable = False
    widens = False  # a GPU's rules take half precision as it is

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
        if param.dtype._narrow or param.dtype.is_complex:
            return self.forward
        rule = self.rule
        return lambda *given: rule(*given[:-1], *given[-1])

    def _queued(self, *given: Any) -> None:
        """Leaves a step on a GPU to be launched with others, if it can be."""
        if (queue := state.step_queue) is not None:
            if queue.add(self.name(), given[:-1], given[-1]):
                return
            queue.flush()  # what was queued may be this parameter's earlier step
        self.forward(*given)

    def forward(self, *given: Any) -> None:
        *arrays, settings = given
        kind = dtype_of(arrays[0].dtype)
        wide: list[Any] = [a if a is None else cast(a, kind._wide._numpy) for a in arrays]
        if kind.is_complex:
            self.rule(
                *[a if a is None else a[..., None].view(a.real.dtype) for a in wide], *settings
            )
        else:
            self.rule(*wide, *settings)
        for index, array in enumerate(arrays if kind._narrow else ()):
            if index != 1 and array is not None:  # the gradient has not changed
                copy_into(array, wide[index])


def fused_step(
    rule: Kernel, param: Tensor, grad: Tensor, buffers: Sequence[Tensor | None], *settings: Any
) -> None:
    """Calls ``rule(param, grad, *buffers, *settings)`` on the arrays.

    In grad mode it calls the rule's reference on the tensors, so that the step is recorded.
    """
    if state.grad_enabled:
        tensors = [param, grad, *buffers]
        if param.is_complex():
            tensors = [x if x is None else view_as_real(x) for x in tensors]
        inspect.unwrap(rule)(*tensors, *settings)
    else:
        bind(FusedStep(rule), param, grad, *buffers, settings)
