"""The recorded graph, and control over what it saves."""

from ..._dispatch.graph.gradient_edge import GradientEdge
from ..._dispatch.graph.node import Node
from ._edges import get_gradient_edge, increment_version
from ._multi_grad_hook import register_multi_grad_hook
from ._saving import allow_mutation_on_saved_tensors, disable_saved_tensors_hooks
from .save_on_cpu import save_on_cpu
from .saved_tensors_hooks import saved_tensors_hooks

__all__ = [
    "GradientEdge",
    "Node",
    "allow_mutation_on_saved_tensors",
    "disable_saved_tensors_hooks",
    "get_gradient_edge",
    "increment_version",
    "register_multi_grad_hook",
    "save_on_cpu",
    "saved_tensors_hooks",
]
