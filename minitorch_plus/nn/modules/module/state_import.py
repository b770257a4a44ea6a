"""Loads a ``state_dict`` into a module."""

from __future__ import annotations

import warnings
from collections import OrderedDict
from collections.abc import Mapping
from typing import Any

from ...._dispatch.graph.removable_handle import HookTable, RemovableHandle, add_hook
from ...._tensor import Tensor
from ....autograd.grad_mode import no_grad
from ...parameter import Parameter, is_lazy
from ._wrapped_hook import _WrappedHook
from .global_hooks import Hook
from .incompatible_keys import _IncompatibleKeys
from .state_export import EXTRA_STATE, StateExport


class StateImport(StateExport):
    """``load_state_dict``, and the ways in which a layer can take part in it."""

    _load_state_dict_pre_hooks: HookTable
    _load_state_dict_post_hooks: HookTable
    _takes_compiled_keys = False  # set by `compile`

    def load_state_dict(
        self, state_dict: Mapping[str, Any], strict: bool = True, assign: bool = False
    ) -> _IncompatibleKeys:
        """Copies values into the parameters and buffers, and reports the keys that didn't match.

        Args:
            state_dict: Tensors by dotted name.
            strict: A missing or unexpected key is an error. A wrong shape always is.
            assign: Take the given tensors themselves, with their dtype, instead of copying.
        """
        if not isinstance(state_dict, Mapping):
            raise TypeError(f"Expected state_dict to be dict-like, got {type(state_dict)}.")
        versions = getattr(state_dict, "_metadata", None) or {}
        keys = _IncompatibleKeys([], [])
        errors: list[str] = []
        everything = OrderedDict(state_dict)  # hooks may edit it
        everything.__dict__["_metadata"] = versions
        _load_tree(self, everything, "", versions, assign, keys, errors)
        for kind, names in zip(("Missing", "Unexpected"), keys, strict=True) if strict else ():
            if names:
                quoted = ", ".join(f'"{name}"' for name in names)
                errors.insert(0, f"{kind} key(s) in state_dict: {quoted}. ")
        if errors:
            heading = f"Error(s) in loading state_dict for {type(self).__name__}:"
            raise RuntimeError("\n\t".join([heading, *errors]))
        return keys

    def _load_from_state_dict(
        self,
        state_dict: dict[str, Any],
        prefix: str,
        local_metadata: dict[str, Any],
        strict: bool,
        missing_keys: list[str],
        unexpected_keys: list[str],
        error_msgs: list[str],
    ) -> None:
        reports = missing_keys, unexpected_keys, error_msgs
        for hook in list(self._load_state_dict_pre_hooks.values()):
            hook(state_dict, prefix, local_metadata, strict, *reports)
        own: dict[str, Tensor | None] = dict(self._own_state())
        if type(self).set_extra_state is not StateImport.set_extra_state:
            own[EXTRA_STATE] = None
        assign = local_metadata.get("assign_to_params_buffers", False)
        for name, tensor in own.items():
            key = prefix + name
            if key not in state_dict:
                missing_keys += [key] if strict else []
            elif tensor is None:
                self.set_extra_state(state_dict[key])
            elif problem := _mismatch(key, tensor, state_dict[key]):
                error_msgs.append(problem)
            else:
                if tensor.is_meta and not (assign or state_dict[key].is_meta):
                    warnings.warn(
                        f"for {key}: copying from a non-meta parameter in the checkpoint to a meta "
                        "parameter is a no-op; pass assign=True, or call to_empty() first",
                        stacklevel=2,
                    )
                try:
                    self._take_tensor(name, tensor, state_dict[key], assign)
                except RuntimeError as error:
                    error_msgs.append(f'While copying the parameter named "{key}": {error}')
        for key in state_dict if strict else ():
            name, dot, _ = key.removeprefix(prefix).partition(".")
            if key.startswith(prefix) and name not in (self._modules if dot else own):
                unexpected_keys.append(key)

    @no_grad()
    def _take_tensor(self, name: str, tensor: Tensor, given: Tensor, assign: bool) -> None:
        if is_lazy(given):
            return
        if is_lazy(tensor):
            tensor.materialize(given.shape)  # type: ignore[attr-defined]
        given = given if given.ndim == tensor.ndim else given.reshape(())
        if not assign:
            tensor.copy_(given)
        elif not isinstance(tensor, Parameter):
            setattr(self, name, given)
        elif isinstance(given, Parameter):
            setattr(self, name, given.requires_grad_(tensor.requires_grad))
        else:
            setattr(self, name, Parameter(given, tensor.requires_grad))

    def set_extra_state(self, state: Any) -> None:
        """Override it to receive what ``get_extra_state`` gave."""
        raise RuntimeError(f"{type(self).__name__} does not define set_extra_state()")

    def register_load_state_dict_pre_hook(self, hook: Hook) -> RemovableHandle:
        """Calls a hook before the module loads its own tensors.

        It is ``hook(module, state_dict, prefix, metadata, strict, missing, unexpected, errors)``.
        """
        return self._register_load_state_dict_pre_hook(hook, with_module=True)

    def _register_load_state_dict_pre_hook(
        self, hook: Hook, with_module: bool = False
    ) -> RemovableHandle:
        wrapped = _WrappedHook(hook, self if with_module else None)
        return add_hook(self._load_state_dict_pre_hooks, wrapped)

    def register_load_state_dict_post_hook(self, hook: Hook) -> RemovableHandle:
        """Calls ``hook(module, incompatible_keys)`` after loading; it may edit the two lists."""
        return add_hook(self._load_state_dict_post_hooks, hook)


def _load_tree(
    module: StateImport,
    state: dict[str, Any],
    prefix: str,
    versions: dict[str, Any],
    assign: bool,
    keys: _IncompatibleKeys,
    errors: list[str],
) -> None:
    if module._takes_compiled_keys:
        state, versions = (without_wrapper(table, prefix) for table in (state, versions))
    metadata = dict(versions.get(prefix[:-1], {}))
    if assign:
        metadata["assign_to_params_buffers"] = True
    module._load_from_state_dict(state, prefix, metadata, True, keys[0], keys[1], errors)
    for name, child in module._modules.items():
        if child is not None:
            below = f"{prefix}{name}."
            part = {key: value for key, value in state.items() if key.startswith(below)}
            _load_tree(child, part, below, versions, assign, keys, errors)
    for hook in list(module._load_state_dict_post_hooks.values()):
        if hook(module, keys) is not None:
            raise AssertionError("a load_state_dict post hook edits the keys and returns None")


def without_wrapper(table: dict[str, Any], prefix: str) -> dict[str, Any]:
    """The keys without the level that PyTorch's ``compile`` adds to the module at ``prefix``."""
    inner = f"{prefix}_orig_mod."
    plain = {key: value for key, value in table.items() if not f"{key}.".startswith(inner)}
    return plain | {
        (prefix + f"{key}.".removeprefix(inner))[:-1]: value
        for key, value in table.items()
        if key not in plain
    }


def _mismatch(key: str, tensor: Tensor, given: object) -> str | None:
    if not isinstance(given, Tensor):
        return f'While copying the parameter named "{key}", expected a Tensor, not {type(given)}'
    if is_lazy(tensor):
        return None
    if is_lazy(given):
        return f'"{key}" is uninitialized in the checkpoint, but has a shape in the model'
    if given.shape == tensor.shape or (tensor.ndim == 0 and given.shape == (1,)):
        return None
    return (
        f"size mismatch for {key}: copying a param with shape {given.shape} from checkpoint, "
        f"the shape in current model is {tensor.shape}."
    )
