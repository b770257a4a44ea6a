"""The base of every optimizer."""

from __future__ import annotations

import warnings
from collections import OrderedDict, defaultdict
from collections.abc import Callable, Iterable
from typing import Any, TypeAlias

from .. import _exports
from .._dispatch.graph.removable_handle import HookTable, RemovableHandle, add_hook
from .._tensor import Tensor
from ..utils._foreach_utils import _group_tensors_by_device_and_dtype
from . import _saved_state
from ._step_hooks import (
    register_optimizer_step_post_hook,
    register_optimizer_step_pre_hook,
    with_hooks,
)

__all__ = [
    "Optimizer",
    "ParamsT",
    "StateDict",
    "register_optimizer_step_post_hook",
    "register_optimizer_step_pre_hook",
    "required",
]

ParamsT: TypeAlias = Iterable[Tensor] | Iterable[dict[str, Any]] | Iterable[tuple[str, Tensor]]
StateDict: TypeAlias = dict[str, Any]
Hook: TypeAlias = Callable[..., Any]

#: As a default, it marks a setting that every parameter group must give.
required: Any = object()


class Optimizer:
    """Holds parameters, their settings and their state. A subclass defines ``step``.

    Args:
        params: The tensors to train, such as ``model.parameters()``, or ``(name, tensor)`` pairs;
            or groups of them, which are dicts with ``"params"`` and any settings of their own.
        defaults: The settings of a group that doesn't give its own.

    Attributes:
        param_groups: A dict for each group. Its settings may be changed between steps.
        state: A dict for each parameter, empty until something is stored in it.

    Example:
        >>> class SignDescent(torch.optim.Optimizer):
        ...     def __init__(self, params, lr):
        ...         super().__init__(params, {"lr": lr})
        ...
        ...     @torch.no_grad()
        ...     def step(self):
        ...         for group in self.param_groups:
        ...             for param in group["params"]:
        ...                 param -= group["lr"] * param.grad.sign()
        >>> weight = torch.ones(2, requires_grad=True)
        >>> weight.grad = torch.tensor([3.0, -7.0])
        >>> SignDescent([weight], lr=0.5).step()
        >>> weight.tolist()
        [0.5, 1.5]
    """

    # Set on the class, since optimizers that wrap another often skip `__init__`.
    _hook_tables: defaultdict[str, HookTable] | None = None
    _inside_hooks = False
    _opt_called = False

    def __init__(self, params: ParamsT, defaults: dict[str, Any]) -> None:
        if isinstance(params, Tensor):
            raise TypeError(
                "params argument given to the optimizer should be an iterable of Tensors or "
                f"dicts, but got one Tensor of shape {list(params.shape)}"
            )
        self.defaults = defaults
        self.state: defaultdict[Any, Any] = defaultdict(dict)
        self.param_groups: list[dict[str, Any]] = []
        given: list[Any] = list(params)
        if not given:
            raise ValueError("optimizer got an empty parameter list")
        for group in given if isinstance(given[0], dict) else [{"params": given}]:
            self.add_param_group(group)

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        if getattr(cls.step, "_hooked", None) is not cls.step:
            cls.step = with_hooks(cls.step)  # type: ignore[method-assign]

    def step(self, closure: Callable[[], Any] | None = None) -> Any:
        """Updates each parameter that has a gradient.

        Args:
            closure: Computes the loss and its gradients afresh. Its result is returned.
        """
        raise NotImplementedError(f"{type(self).__name__} does not define step()")

    def zero_grad(self, set_to_none: bool = True) -> None:
        """Drops the gradients, or fills them with zeros if ``set_to_none`` is False."""
        for group in self.param_groups:
            for param in group["params"]:
                if set_to_none:
                    param._grad = None
                elif (grad := param.grad) is not None:
                    if grad.requires_grad:
                        param.grad = grad = grad.detach()
                    grad.zero_()

    def add_param_group(self, param_group: dict[str, Any]) -> None:
        """Adds parameters with settings of their own, such as layers that were frozen till now."""
        if not isinstance(param_group, dict):
            raise TypeError(f"param_group must be a dict, but got {type(param_group).__name__}")
        params, names = _tensors_and_names(param_group["params"])
        if not param_group.get("differentiable", self.defaults.get("differentiable")):
            _require_leaves(params)
        if self.param_groups and params:
            others = [group for group in self.param_groups if group["params"]]
            if others and ("param_names" in others[0]) != bool(
                names or "param_names" in param_group
            ):
                raise ValueError("all optimizer param groups should be with/without names")
        if len(set(params)) != len(params):
            warnings.warn("optimizer has a parameter group with duplicate parameters", stacklevel=3)
        if any(not set(params).isdisjoint(group["params"]) for group in self.param_groups):
            raise ValueError("some parameters appear in more than one parameter group")
        param_group["params"] = params
        if names:
            param_group["param_names"] = names
        for name, default in self.defaults.items():
            if default is required and name not in param_group:
                raise ValueError(f"parameter group didn't give the required setting {name!r}")
            param_group.setdefault(name, default)
        self.param_groups.append(param_group)

    def state_dict(self) -> StateDict:
        """The settings and the state, with each parameter replaced by its position.

        The tensors are the optimizer's own: save or copy them before the next step.
        """
        for hook in self._hooks_for("before save"):
            hook(self)
        return self._filtered("after save", _saved_state.pack(self.state, self.param_groups))

    def load_state_dict(self, state_dict: StateDict) -> None:
        """Takes on a copy of saved settings and state. Parameters are matched by position."""
        state_dict = self._filtered("before load", dict(state_dict))
        self.__setstate__(_saved_state.unpack(state_dict, self.param_groups))
        for hook in self._hooks_for("after load"):
            hook(self)

    def register_step_pre_hook(self, hook: Hook) -> RemovableHandle:
        """Calls ``hook(optimizer, args, kwargs)`` before a step; it may return new arguments."""
        return self._add_hook("before step", hook)

    def register_step_post_hook(self, hook: Hook) -> RemovableHandle:
        """Calls ``hook(optimizer, args, kwargs)`` after a step."""
        return self._add_hook("after step", hook)

    def register_state_dict_pre_hook(self, hook: Hook, prepend: bool = False) -> RemovableHandle:
        """Calls ``hook(optimizer)`` before ``state_dict``."""
        return self._add_hook("before save", hook, prepend)

    def register_state_dict_post_hook(self, hook: Hook, prepend: bool = False) -> RemovableHandle:
        """Calls ``hook(optimizer, state_dict)`` on a new state dict; it may return another."""
        return self._add_hook("after save", hook, prepend)

    def register_load_state_dict_pre_hook(
        self, hook: Hook, prepend: bool = False
    ) -> RemovableHandle:
        """Calls ``hook(optimizer, state_dict)`` before loading; it may return another."""
        return self._add_hook("before load", hook, prepend)

    def register_load_state_dict_post_hook(
        self, hook: Hook, prepend: bool = False
    ) -> RemovableHandle:
        """Calls ``hook(optimizer)`` after ``load_state_dict``."""
        return self._add_hook("after load", hook, prepend)

    def _add_hook(self, moment: str, hook: Hook, prepend: bool = False) -> RemovableHandle:
        if self._hook_tables is None:
            self._hook_tables = defaultdict(OrderedDict)
        handle = add_hook(self._hook_tables[moment], hook)
        self._hook_tables[moment].move_to_end(handle.id, last=not prepend)
        return handle

    def _hooks_for(self, moment: str) -> list[Hook]:
        return list(self._hook_tables[moment].values()) if self._hook_tables else []

    def _filtered(self, moment: str, state_dict: StateDict) -> StateDict:
        for hook in self._hooks_for(moment):
            if (replaced := hook(self, state_dict)) is not None:
                state_dict = replaced
        return state_dict

    def __getstate__(self) -> dict[str, Any]:
        return {"defaults": self.defaults, "state": self.state, "param_groups": self.param_groups}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)

    def _patch_step_function(self) -> None:
        """Wrappers that skip ``__init__`` call this for their hooks, which ours already have."""

    # timm's optimizers call this with `foreach=True`.
    _group_tensors_by_device_and_dtype = staticmethod(_group_tensors_by_device_and_dtype)

    def __repr__(self) -> str:
        text = f"{type(self).__name__} ("
        for index, group in enumerate(self.param_groups):
            text += f"\nParameter Group {index}\n"
            text += "".join(
                f"    {key}: {group[key]}\n" for key in sorted(group) if key != "params"
            )
        return text + ")"


def _tensors_and_names(given: Any) -> tuple[list[Tensor], list[str]]:
    if isinstance(given, set | frozenset):
        raise TypeError(
            "optimizer parameters need to be organized in ordered collections, but the order of "
            "a set changes between runs; use a list"
        )
    items = [given] if isinstance(given, Tensor) else list(given)
    names = [item[0] for item in items if isinstance(item, tuple)]
    params = [item[1] if isinstance(item, tuple) else item for item in items]
    if names and len(names) != len(params):
        raise ValueError(
            f"all optimizer params should be with/without names, but only {names} have them"
        )
    for param in params:
        if not isinstance(param, Tensor):
            raise TypeError(
                "optimizer can only optimize Tensors, but one of the params is "
                + type(param).__name__
            )
    return params, names


def _require_leaves(params: list[Tensor]) -> None:
    for param in params:
        if not (param.is_leaf or param.retains_grad):
            raise ValueError(f"can't optimize a non-leaf Tensor (shape {list(param.shape)})")


_exports.publish(__name__)
