"""Finds a model's weights in a checkpoint, as people really save them."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Callable, Collection, Mapping
from operator import methodcaller
from typing import Any, cast

from .._dispatch import is_tensor

WRAPPERS = ("model", "state_dict", "model_state_dict")
PREFIXES = ("module.", "_orig_mod.")  # from DataParallel and from compile


def find_state_dict(loaded: Any, wanted: Collection[str], name: str) -> Mapping[str, Any]:
    """The state dict in what was loaded from ``name``, keyed like ``wanted`` if it can be."""
    top = _as_mapping(loaded)
    if top is None:
        raise RuntimeError(f"{name} holds a {type(loaded).__name__}, not a state dict")
    places = {
        f"under '{key}'": inner
        for key in WRAPPERS
        if key not in wanted and (inner := _as_mapping(top.get(key))) is not None
    }
    own = _without_prefixes(top, wanted)
    if any(key in wanted for key in own) or (not places and _looks_flat(top)):
        places["at the top level"] = top
    if not places:
        raise RuntimeError(
            f"found no state dict in {name}, at the top level or under any of {list(WRAPPERS)}; "
            f"it has the keys {_some(top)}. Pass the right one to load_state_dict"
        )
    # One of these keys may hold something else, such as the model's settings.
    weights = {where: d for where, d in places.items() if any(map(is_tensor, d.values()))} or places
    if len({id(found) for found in weights.values()}) > 1:
        raise RuntimeError(
            f"{name} is ambiguous: it has weights "
            + " and ".join(f"{where} ({_some(found)})" for where, found in weights.items())
            + ". Pass the right ones to load_state_dict"
        )
    return _without_prefixes(next(iter(weights.values())), wanted)


def _as_mapping(value: Any) -> Mapping[Any, Any] | None:
    if hasattr(value, "named_parameters"):  # a whole model
        value = value.state_dict()
    return value if isinstance(value, Mapping) else None


def _looks_flat(mapping: Mapping[Any, Any]) -> bool:
    return not any(isinstance(value, Mapping) for value in mapping.values())


def _some(mapping: Mapping[Any, Any]) -> str:
    keys = [repr(key) for key in mapping]
    return ", ".join(keys[:10]) + (f" and {len(keys) - 10} more" if len(keys) > 10 else "")


def _without_prefixes(state: Mapping[Any, Any], wanted: Collection[str]) -> Mapping[str, Any]:
    """Drops prefixes that all keys share, as far as makes the most keys match.

    The model may have a layer of its own called ``module``.
    """
    if not any("_orig_mod." in key for key in wanted):  # `compile` may wrap any part of a model
        state = _renamed(state, lambda key: key.replace("._orig_mod.", "."))
    versions = [state]
    while prefix := next((p for p in PREFIXES if _all_begin(versions[-1], p)), None):
        versions.append(_renamed(versions[-1], methodcaller("removeprefix", prefix)))
    return max(versions, key=lambda version: sum(key in wanted for key in version))


def _renamed(state: Mapping[Any, Any], rename: Callable[[str], str]) -> Mapping[Any, Any]:
    result: Any = OrderedDict((rename(k) if isinstance(k, str) else k, state[k]) for k in state)
    if isinstance(metadata := getattr(state, "_metadata", None), Mapping):
        result._metadata = {rename(f"{layer}.")[:-1]: own for layer, own in metadata.items()}
    return cast(Mapping[Any, Any], result)


def _all_begin(state: Mapping[Any, Any], prefix: str) -> bool:
    return bool(state) and all(isinstance(key, str) and key.startswith(prefix) for key in state)
