"""The recorded graph, and control over what it saves."""

from ..._dispatch.graph.node import Node
from .saved_tensors_hooks import saved_tensors_hooks

__all__ = ["Node", "saved_tensors_hooks"]
