"""A tree's structure as text: PyTorch's JSON, or a picture for people."""

from __future__ import annotations

import json
from enum import Enum
from functools import reduce
from importlib import import_module
from typing import Any

from .flattening import checked
from .leaf_spec import LEAF
from .registry import saved_form, saved_name, saved_type
from .tree_spec import TreeSpec

_PROTOCOL = 1


def treespec_dumps(treespec: TreeSpec, protocol: int | None = None) -> str:
    """A structure as JSON. Each of its types must have a ``serialized_type_name``."""
    _check_protocol(_PROTOCOL if protocol is None else protocol)
    return json.dumps([_PROTOCOL, _dumped(checked(treespec))], default=_dump_enum)


def treespec_loads(serialized: str) -> TreeSpec:
    """The inverse of ``treespec_dumps``. It imports the modules that the text names."""
    protocol, saved = json.loads(serialized)
    _check_protocol(protocol)
    return _loaded(saved)


def treespec_pprint(treespec: TreeSpec) -> str:
    """The tree as it would print with a star for each leaf."""
    return repr(treespec.unflatten([LEAF] * treespec.num_leaves))


def _check_protocol(protocol: object) -> None:
    if protocol != _PROTOCOL:
        raise ValueError(f"Unknown protocol {protocol!r}: the only one is {_PROTOCOL}")


def _dumped(spec: TreeSpec) -> dict[str, Any]:
    if spec.is_leaf():
        return {"type": None, "context": None, "children_spec": []}
    dump = saved_form(spec.type).to_dumpable_context
    return {
        "type": saved_name(spec.type),
        "context": dump(spec.context) if dump else json.dumps(spec.context, default=_dump_enum),
        "children_spec": list(map(_dumped, spec.children_specs)),
    }


def _loaded(saved: dict[str, Any]) -> TreeSpec:
    if saved["type"] is None:
        return LEAF
    kind, dumped = saved_type(saved["type"]), saved["context"]
    load = saved_form(kind).from_dumpable_context
    context = load(dumped) if load else json.loads(dumped, object_hook=_load_enum)
    return TreeSpec(kind, context, list(map(_loaded, saved["children_spec"])))


def _dump_enum(value: object) -> dict[str, Any]:
    if not isinstance(value, Enum):
        raise TypeError(f"JSON can't hold {value!r}: register a to_dumpable_context")
    cls = type(value)
    return {"__enum__": True, "fqn": f"{cls.__module__}:{cls.__qualname__}", "name": value.name}


def _load_enum(saved: dict[str, Any]) -> Any:
    if "__enum__" not in saved:
        return saved
    module, _, path = saved["fqn"].partition(":")
    cls: Any = reduce(getattr, path.split("."), import_module(module))
    return cls[saved["name"]]
