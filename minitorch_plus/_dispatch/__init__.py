"""How an op runs: ``bind`` finds the plan for a primitive and its operands, and follows it."""

from .bind import bind, bind_several
from .fused import Fused
from .graph.lazy_gradient import LazyGradient
from .graph.op_node import Gradients, OpNode
from .interpreter import Interpreter
from .methods import Methods
from .primitive import ALL, CROSSED, Kernel, Primitive, exact
from .public import public, require_tensor
from .view_primitive import ViewPrimitive
from .wrapping import Tensor, is_sparse, is_tensor
from .write import Write

__all__ = [
    "ALL",
    "CROSSED",
    "Fused",
    "Gradients",
    "Interpreter",
    "Kernel",
    "LazyGradient",
    "Methods",
    "OpNode",
    "Primitive",
    "Tensor",
    "ViewPrimitive",
    "Write",
    "bind",
    "bind_several",
    "exact",
    "is_sparse",
    "is_tensor",
    "public",
    "require_tensor",
]
