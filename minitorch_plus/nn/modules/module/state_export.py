"""Collects a module's ``state_dict``."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Iterator
from typing import Any

from ...._dispatch.graph.removable_handle import HookTable, RemovableHandle, add_hook
from ...._tensor import Tensor
from ...parameter import is_lazy
from .global_hooks import Hook
from .members import Members

EXTRA_STATE = "_extra_state"


class StateExport(Members):
    """``state_dict``, and the ways in which a layer can add to it."""

    _version = 1  # a layer raises this when its keys change; loading is told which was saved
    _state_dict_hooks: HookTable
    _state_dict_pre_hooks: HookTable

    def state_dict(
        self, destination: Any = None, prefix: str = "", keep_vars: bool = False
    ) -> dict[str, Any]:
        """The parameters and persistent buffers by dotted name, sharing the module's memory.

        Args:
            destination: A dictionary to fill, in place of a new one.
            prefix: Text to put before each key.
            keep_vars: Give the parameters themselves, not detached tensors.
        """
        if destination is None:
            destination = OrderedDict()
            destination.__dict__["_metadata"] = OrderedDict()
        metadata = {"version": self._version}
        getattr(destination, "_metadata", {})[prefix[:-1]] = metadata
        for hook in list(self._state_dict_pre_hooks.values()):
            hook(self, prefix, keep_vars)
        self._save_to_state_dict(destination, prefix, keep_vars)
        for name, child in self._modules.items():
            if child is not None:
                below = f"{prefix}{name}."
                child.state_dict(destination=destination, prefix=below, keep_vars=keep_vars)
        for hook in list(self._state_dict_hooks.values()):
            if (replacement := hook(self, destination, prefix, metadata)) is not None:
                destination = replacement
        result: dict[str, Any] = destination
        return result

    def _own_state(self) -> Iterator[tuple[str, Tensor]]:
        for name, tensor in (*self._parameters.items(), *self._buffers.items()):
            if tensor is not None and name not in self._non_persistent_buffers_set:
                yield name, tensor

    def _save_to_state_dict(self, destination: Any, prefix: str, keep_vars: bool) -> None:
        for name, tensor in self._own_state():
            destination[prefix + name] = tensor if keep_vars or is_lazy(tensor) else tensor.detach()
        if type(self).get_extra_state is not StateExport.get_extra_state:
            destination[prefix + EXTRA_STATE] = self.get_extra_state()

    def get_extra_state(self) -> Any:
        """Override it, with ``set_extra_state``, to keep any object in the ``state_dict``."""
        raise RuntimeError(f"{type(self).__name__} does not define get_extra_state()")

    def register_state_dict_pre_hook(self, hook: Hook) -> RemovableHandle:
        """Calls ``hook(module, prefix, keep_vars)`` before the module's state is collected."""
        return add_hook(self._state_dict_pre_hooks, hook)

    def register_state_dict_post_hook(self, hook: Hook) -> RemovableHandle:
        """Calls ``hook(module, state_dict, prefix, metadata)`` afterwards, to edit it in place."""
        return add_hook(self._state_dict_hooks, hook)

    _register_state_dict_hook = register_state_dict_post_hook
