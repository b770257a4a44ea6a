"""What ``Module.save`` and ``Module.load`` do."""

from __future__ import annotations

import os
import warnings
from collections import OrderedDict
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from .._dispatch import is_sparse, is_tensor
from .._ops.properties.geometry import address_of
from ._loading import load
from ._saving import File, save
from ._state_dicts import find_state_dict

if TYPE_CHECKING:
    from .._tensor import Tensor

__all__ = ["load_model", "save_model"]


def save_model(model: Any, path: File) -> None:
    """Saves the model's state dict, atomically; as safetensors if the name ends so."""
    save(model.state_dict(), path)


def load_model(model: Any, path: File, strict: bool = True) -> Any:
    """Copies the weights in a file into a model, or changes nothing and lists every mismatch.

    The state dict may lie under ``"model"``, ``"state_dict"`` or ``"model_state_dict"``, and its
    keys may all begin ``module.`` or ``_orig_mod.``. Weights that the model ties stay tied, and the
    file needs only one of their names.

    Args:
        model: The module to load into.
        path: Anything that ``load`` reads.
        strict: Whether missing and unexpected keys are errors. Wrong shapes always are.

    Returns:
        The missing and the unexpected keys, as from ``load_state_dict``.
    """
    name = f"'{os.fspath(path)}'" if isinstance(path, str | os.PathLike) else "the file"
    own = model.state_dict(keep_vars=True)
    found = find_state_dict(load(path, map_location="cpu"), own, name)
    state: Any = OrderedDict(found)
    if hasattr(found, "_metadata"):
        state._metadata = found._metadata
    ties = _tied_names(own)
    for names in ties:
        if given := [key for key in names if key in state]:
            state.update({key: state[given[0]] for key in names if key not in state})
    if problems := list(_mismatches(own, state, strict)):
        raise RuntimeError(
            f"Error(s) in loading {name} into {type(model).__name__}, which is unchanged:\n\t"
            + "\n\t".join(problems)
        )
    for names in ties:
        if names[0] in state and not all(_same(state[names[0]], state[key]) for key in names):
            warnings.warn(
                f"the model ties {names}, but {name} has different values for them; "
                f"those of '{names[-1]}' are used",
                stacklevel=3,
            )
    return model.load_state_dict(state, strict=strict)


def _is_lazy(tensor: Tensor) -> bool:
    return hasattr(tensor, "materialize")


def _tied_names(own: Mapping[str, Any]) -> list[list[str]]:
    """Groups of keys under which the model has the very same elements."""
    groups: dict[object, list[str]] = {}
    for key, value in own.items():
        if is_tensor(value) and not _is_lazy(value) and not is_sparse(value) and value.numel():
            place = address_of(value), value.shape, value.stride(), value.dtype
            groups.setdefault(place, []).append(key)
    return [names for names in groups.values() if len(names) > 1]


def _same(a: Tensor, b: Tensor) -> bool:
    if a is b or address_of(a) == address_of(b):
        return True
    return not ((a != b) & ((a == a) | (b == b))).any()


def _mismatches(own: Mapping[str, Any], state: Mapping[str, Any], strict: bool) -> Iterator[str]:
    if strict:
        missing = [key for key in own if key not in state and not _is_optional(key, state)]
        unexpected = [key for key in state if key not in own]
        for kind, keys in (("Missing", missing), ("Unexpected", unexpected)):
            if keys:
                yield f"{kind} key(s): " + ", ".join(f'"{key}"' for key in keys)
    for key, value in state.items():
        target = own.get(key)
        if not isinstance(key, str):
            yield f"the key {key!r} is not a string"
        elif not is_tensor(target) or key.rpartition(".")[2] == "_extra_state":
            continue
        elif not is_tensor(value):
            yield f"{key} should be a tensor, but is a {type(value).__name__}"
        elif _is_lazy(target):
            continue
        elif value.shape != target.shape and (value.shape, target.shape) != ((1,), ()):
            yield (
                f"size mismatch for {key}: {list(value.shape)} in the file, "
                f"{list(target.shape)} in the model"
            )
        elif (value.layout, value.is_quantized) != (target.layout, target.is_quantized):
            yield (
                f"{key} is {value.layout} {value.dtype} in the file, "
                f"but {target.layout} {target.dtype} in the model"
            )


def _is_optional(key: str, state: Mapping[str, Any]) -> bool:
    """Batch norm's counter came with version 2 of the layer, so older files lack it."""
    layer, _, name = key.rpartition(".")
    if name != "num_batches_tracked":
        return False
    return bool(getattr(state, "_metadata", {}).get(layer, {}).get("version", 1) < 2)
