"""Einsum graphs: a computation declared once, checked, optimised and run many times."""

from ._einsum_graph import EinsumGraph
from ._elem_op import ElemOp
from ._executor import Executor
from ._graph_error import GraphError
from ._node import Node
from ._reduce_op import ReduceOp

__all__ = ["EinsumGraph", "ElemOp", "Executor", "GraphError", "Node", "ReduceOp"]
