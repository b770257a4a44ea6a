"""How an op runs: ``bind`` finds the plan for a primitive and its operands, and follows it."""

from .batch import Batch as Batch
from .bind import bind as bind, bind_several as bind_several
from .fused import Fused as Fused
from .graph.lazy_gradient import LazyGradient as LazyGradient
from .graph.op_node import Gradients as Gradients, OpNode as OpNode
from .interpreter import Interpreter as Interpreter
from .methods import Methods as Methods
from .primitive import (
    ALL as ALL,
    CROSSED as CROSSED,
    Kernel as Kernel,
    Primitive as Primitive,
    decomposed as decomposed,
    exact as exact,
)
from .public import public as public, require_tensor as require_tensor
from .rules import (
    bilinear as bilinear,
    broadcasting as broadcasting,
    folding as folding,
    linear_in as linear_in,
    shifting as shifting,
)
from .view_primitive import ViewPrimitive as ViewPrimitive
from .wrapping import Tensor as Tensor, is_sparse as is_sparse, is_tensor as is_tensor
from .write import Write as Write
