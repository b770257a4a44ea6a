"""Sets some of a parameter's elements to zero, and keeps them there during training.

A pruned ``weight`` is the product of a parameter ``weight_orig`` and a buffer ``weight_mask``, and
is worked out again before each call of its module. An ``amount`` is a count if it is an ``int``,
and a fraction if it is a ``float``. Pruning again takes that amount of what is left.
"""

from ._base_pruning_method import BasePruningMethod
from ._custom_from_mask import CustomFromMask
from ._functions import (
    custom_from_mask,
    global_unstructured,
    identity,
    is_pruned,
    l1_unstructured,
    ln_structured,
    random_structured,
    random_unstructured,
    remove,
)
from ._identity import Identity
from ._l1_unstructured import L1Unstructured
from ._ln_structured import LnStructured
from ._pruning_container import PruningContainer
from ._random_structured import RandomStructured
from ._random_unstructured import RandomUnstructured

__all__ = [
    "BasePruningMethod",
    "CustomFromMask",
    "Identity",
    "L1Unstructured",
    "LnStructured",
    "PruningContainer",
    "RandomStructured",
    "RandomUnstructured",
    "custom_from_mask",
    "global_unstructured",
    "identity",
    "is_pruned",
    "l1_unstructured",
    "ln_structured",
    "random_structured",
    "random_unstructured",
    "remove",
]
