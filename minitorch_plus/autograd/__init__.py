"""Automatic differentiation."""

from typing import TYPE_CHECKING as _TYPE_CHECKING

from .. import _exports
from .._transforms.gradients import backward, grad
from .anomaly_mode import detect_anomaly, set_detect_anomaly
from .function import Function
from .grad_mode import (
    enable_grad,
    inference_mode,
    no_grad,
    set_grad_enabled,
    set_multithreading_enabled,
)
from .gradcheck import gradcheck, gradgradcheck
from .to_dot import to_dot
from .variable import Variable

__all__ = [
    "Function",
    "Variable",
    "backward",
    "backward_functions",
    "detect_anomaly",
    "enable_grad",
    "forward_ad",
    "functional",
    "grad",
    "gradcheck",
    "gradgradcheck",
    "graph",
    "inference_mode",
    "no_grad",
    "profiler",
    "set_detect_anomaly",
    "set_grad_enabled",
    "set_multithreading_enabled",
    "to_dot",
]

if _TYPE_CHECKING:
    from . import backward_functions, forward_ad, functional, graph, profiler

_exports.publish(__name__)
