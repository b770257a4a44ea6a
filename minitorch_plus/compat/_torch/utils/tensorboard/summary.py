"""For Lightning and stable-baselines3, which write the records of hyperparameters themselves."""

import importlib
from typing import Any

from ....._tensor import Tensor
from .....utils._pytree import tree_map_only


def hparams(hparam_dict: dict[str, Any], metric_dict: dict[str, Any]) -> Any:
    values = tree_map_only(Tensor, Tensor.item, (hparam_dict, metric_dict))
    return importlib.import_module("tensorboardX.summary").hparams(*values)
