"""An optimizer's state is keyed by parameter, and a state dict by position. This converts."""

from __future__ import annotations

import copy
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from .._tensor import Tensor

Group = dict[str, Any]


def pack(state: Mapping[Any, Any], groups: Sequence[Group]) -> dict[str, Any]:
    """A state dict, which shares its tensors with the optimizer."""
    positions: dict[int, int] = {}
    for position, param in enumerate(param for group in groups for param in group["params"]):
        positions.setdefault(id(param), position)
    return {
        "state": {
            positions[id(key)] if isinstance(key, Tensor) else key: value
            for key, value in state.items()
        },
        "param_groups": [
            {key: value for key, value in group.items() if key != "params"}
            | {"params": [positions[id(param)] for param in group["params"]]}
            for group in groups
        ],
    }


def unpack(saved: Mapping[str, Any], groups: Sequence[Group]) -> dict[str, Any]:
    """New ``state`` and ``param_groups`` for the tensors in ``groups``, copied from ``saved``."""
    new_groups = copy.deepcopy(list(saved["param_groups"]))
    if len(new_groups) != len(groups):
        raise ValueError(
            "loaded state dict has a different number of parameter groups: "
            f"{len(new_groups)}, where the optimizer has {len(groups)}"
        )
    params: dict[Any, Tensor] = {}
    for new, old in zip(new_groups, groups, strict=True):
        if len(new["params"]) != len(old["params"]):
            raise ValueError(
                "loaded state dict contains a parameter group that doesn't match the size of "
                f"optimizer's group: {len(new['params'])} parameters against {len(old['params'])}"
            )
        params.update(zip(new["params"], old["params"], strict=True))
        new["params"] = old["params"]
        if "param_names" in old:
            new.setdefault("param_names", old["param_names"])
    state: defaultdict[Any, Any] = defaultdict(dict)
    for key, value in saved["state"].items():
        if key in params:
            state[params[key]] = copy_for(params[key], value)
        else:
            state[key] = value
    return {"state": state, "param_groups": new_groups}


def copy_for(param: Tensor, value: Any, key: object = None) -> Any:
    """A copy on the parameter's device and in its precision. A step count keeps its own."""
    if isinstance(value, Tensor):
        if key == "step":
            return value.detach().to("cpu", copy=True)
        follows = param.is_floating_point() and value.is_floating_point()
        follows = follows or (param.is_complex() and value.is_complex())
        return value.detach().to(param.device, param.dtype if follows else value.dtype, copy=True)
    if isinstance(value, dict):
        return {name: copy_for(param, item, name) for name, item in value.items()}
    if type(value) in (list, tuple):
        return type(value)(copy_for(param, item) for item in value)
    return copy.deepcopy(value)
