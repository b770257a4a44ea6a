"""The loop that every optimizer but LBFGS shares."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, ClassVar

from .._core.device import gpus_in_use
from .._core.thread_state import state as thread
from .._dispatch import is_sparse
from .._dispatch.graph.writes import check_history_can_change
from .._kernels.pending import catch_up, run_ahead
from .._ops.optim.steps import stepping_together
from .._tensor import Tensor
from ..autograd.grad_mode import enable_grad
from ._state import Group, State, scalar
from .optimizer import Optimizer

# Settings that older checkpoints lack, with the values that they were trained under.
_LATER_SETTINGS = {
    "amsgrad": False,
    "capturable": False,
    "centered": False,
    "decoupled_weight_decay": False,
    "differentiable": False,
    "foreach": None,
    "fused": None,
    "maximize": False,
    "nesterov": False,
}

# The rules work in place, so a recorded step saves copies for its backward pass.
_SAVE_COPIES = Tensor.clone, lambda copy: copy


class PerParameterOptimizer(Optimizer):
    """Updates each parameter by itself. A subclass defines ``_update``.

    Attributes:
        _scalar_state: The entries of a parameter's state that are 0-d tensors.
    """

    _scalar_state: ClassVar[tuple[str, ...]] = ("step",)

    def step(self, closure: Callable[[], Any] | None = None) -> Any:
        """Updates each parameter that has a gradient.

        Args:
            closure: Computes the loss and its gradients afresh. Its result is returned.
        """
        loss = None
        if closure is not None:
            with enable_grad():
                loss = closure()
        if gpus_in_use:
            stepping_together(self._update_all)
        else:
            self._update_all()
        return loss

    def _update_all(self) -> None:
        outer = thread.grad_enabled, thread.saved_tensor_hooks
        is_outermost = run_ahead()
        try:
            for group in self.param_groups:
                thread.grad_enabled = recording = bool(group.get("differentiable"))
                thread.saved_tensor_hooks = _SAVE_COPIES if recording else outer[1]
                for param in group["params"]:
                    grad = param._grad
                    if grad is None:
                        continue
                    if recording:
                        check_history_can_change(param, True)  # before any state has changed
                    if is_sparse(grad):
                        self._update_sparse(param, grad, group)
                    else:
                        self._update(param, grad, group)
        finally:
            thread.grad_enabled, thread.saved_tensor_hooks = outer
            if is_outermost:
                catch_up()

    def _update(self, param: Tensor, grad: Tensor, group: Group) -> None:
        raise NotImplementedError

    def _update_sparse(self, param: Tensor, grad: Tensor, group: Group) -> None:
        raise RuntimeError(
            f"{type(self).__name__} does not support sparse gradients (a parameter of shape "
            f"{list(param.shape)} has one); use SparseAdam, Adagrad or SGD"
        )

    def add_param_group(self, param_group: Group) -> None:
        """Adds parameters with settings of their own, such as layers that were frozen till now."""
        super().add_param_group(param_group)
        try:
            for param in param_group["params"]:
                self._check_parameter(param)
        except ValueError:
            self.param_groups.pop()
            raise

    def _check_parameter(self, param: Tensor) -> None:
        """Raises ``ValueError`` for a parameter that the rule can't update."""

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        for group in self.param_groups:
            for name in _LATER_SETTINGS.keys() & self.defaults.keys():
                group.setdefault(name, _LATER_SETTINGS[name])
            for param in group["params"]:
                own: State = self.state.get(param, {})
                for name in self._scalar_state:
                    if name in own and not isinstance(own[name], Tensor):
                        own[name] = scalar(own[name])
                    elif name in own:
                        own[name] = own[name].cpu()  # each step reads it
