"""Modules as pure functions of their parameters."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from .. import Tensor, stack
from ..nn import Module
from ..nn.modules.batchnorm import _BatchNorm


def functional_call(
    module: Module,
    parameter_and_buffer_dicts: dict[str, Tensor] | Sequence[dict[str, Tensor]],
    args: Any = None,
    kwargs: dict[str, Any] | None = None,
    *,
    tie_weights: bool = True,
    strict: bool = False,
) -> Any:
    """Calls a module with other tensors in place of its own, which it gets back afterwards.

    Args:
        module: What to call.
        parameter_and_buffer_dicts: Tensors by dotted name, in one dict or several. If the call
            assigns to one of these names, the dict gets the new tensor.
        args: A tuple of arguments, or one argument.
        kwargs: Keyword arguments.
        tie_weights: Whether replacing a shared tensor replaces it under all its names.
        strict: Whether the names must be just those of the module's parameters and buffers.
    """
    dicts = parameter_and_buffer_dicts
    given = dicts if isinstance(dicts, dict) else {k: v for part in dicts for k, v in part.items()}
    if not isinstance(dicts, dict) and len(given) != sum(map(len, dicts)):
        raise ValueError(
            f"{[k for k in given if sum(k in d for d in dicts) > 1]} are in several dicts"
        )
    own: dict[str, Tensor] = dict(module.named_parameters(remove_duplicate=False))
    own.update(module.named_buffers(remove_duplicate=False))
    values = _with_ties(given, own) if tie_weights else dict(given)
    if strict and values.keys() != own.keys():
        raise RuntimeError(
            f"Unexpected key(s): {sorted(values.keys() - own)}. "
            f"Missing key(s): {sorted(own.keys() - values)}"
        )
    for name, value in values.items():
        if value is not None and not isinstance(value, Tensor):
            raise TypeError(f"{name} must be a Tensor, not {type(value).__name__}")
    slots = {name: _slot(module, name) for name in values}
    absent = object()
    saved = [(table, key, table.get(key, absent)) for table, key in slots.values()]
    try:
        for name, (table, key) in slots.items():
            table[key] = values[name]
        positional = () if args is None else args if isinstance(args, tuple) else (args,)
        return module(*positional, **kwargs or {})
    finally:
        given.update(
            {k: table[key] for k, (table, key) in slots.items() if k in given and key in table}
        )
        for table, key, value in saved:
            if value is absent:
                table.pop(key, None)
            else:
                table[key] = value


def stack_module_state(models: Sequence[Module]) -> tuple[dict[str, Tensor], dict[str, Tensor]]:
    """The parameters and the buffers of like modules, stacked by name into new leaf tensors."""
    kinds = {(type(model).__name__, model.training) for model in models}
    if len(kinds) != 1:
        raise RuntimeError(f"need models of one class and one training mode, not {sorted(kinds)}")
    return _stacked([dict(m.named_parameters()) for m in models]), _stacked(
        [dict(m.named_buffers()) for m in models]
    )


def _stacked(states: list[dict[str, Any]]) -> dict[str, Tensor]:
    return {
        name: stack([state[name].detach() for state in states]).requires_grad_(first.requires_grad)
        for name, first in states[0].items()
    }


def _with_ties(given: dict[str, Tensor], own: dict[str, Tensor]) -> dict[str, Tensor]:
    chosen: dict[int, str] = {}
    for name in filter(own.__contains__, given):
        if given[other := chosen.setdefault(id(own[name]), name)] is not given[name]:
            raise ValueError(f"got multiple values for {other} and {name}, which are tied")
    return given | {name: given[chosen[id(old)]] for name, old in own.items() if id(old) in chosen}


def _slot(module: Module, name: str) -> tuple[dict[str, Any], str]:
    path, _, key = name.rpartition(".")
    owner = module.get_submodule(path)
    tables: list[dict[str, Any]] = [owner._parameters, owner._buffers]
    return next((table for table in tables if key in table), vars(owner)), key


def replace_all_batch_norm_modules_(root: Module) -> Module:
    """Makes every batch norm in a module use its batch's statistics and keep none, for ``vmap``."""
    for module in root.modules():
        if isinstance(module, _BatchNorm):
            for name in ("running_mean", "running_var", "num_batches_tracked"):
                setattr(module, name, None)
            module.track_running_stats = False
    return root
