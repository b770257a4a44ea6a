"""What libraries ask of PyTorch's compiled core."""

from __future__ import annotations

import sys

from ...._core import state
from ...._core.device import device
from ...._core.naming import PACKAGE
from ...._ops.random.generator import Generator
from ...._tensor import Tensor
from ...._transforms.transform import Transform
from ....accelerator import current_accelerator
from ._dispatch_keys import DispatchKey, DispatchKeySet, _ExcludeDispatchKeyGuard

__all__ = [
    "DispatchKey",
    "DispatchKeySet",
    "Generator",
    "TensorBase",
    "_ExcludeDispatchKeyGuard",
    "_TensorBase",
    "_TensorMeta",
    "_VariableFunctionsClass",
    "_are_functorch_transforms_active",
    "_get_accelerator",
    "_get_default_device",
    "_get_privateuse1_backend_name",
    "_get_tracing_state",
    "_len_torch_dispatch_stack",
    "_log_api_usage_once",
]

_VariableFunctionsClass = _package = sys.modules[PACKAGE]  # pickles
TensorBase = _TensorBase = Tensor
_TensorMeta = type(Tensor)  # Lightning


def _are_functorch_transforms_active() -> bool:
    """For kornia, which then avoids writing in place."""
    return state.transforming or any(isinstance(i, Transform) for i in state.interpreters)


def _get_accelerator() -> device:
    """For transformers and diffusers."""
    return current_accelerator() or device("cpu")


def _get_default_device() -> str:
    """For torchmetrics."""
    return str(_package.get_default_device().type)


def _get_privateuse1_backend_name() -> str:
    """For timm: the name of a plug-in device, where none is plugged in."""
    return "privateuseone"


def _get_tracing_state() -> None:
    """For pyro and torchvision: nothing is being traced."""


def _len_torch_dispatch_stack() -> int:
    """For kornia: there are no dispatch modes."""
    return 0


def _log_api_usage_once(event: str) -> None:
    """For torchvision: no usage is logged."""
