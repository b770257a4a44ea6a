"""The base of every operation."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from types import FunctionType
from typing import TYPE_CHECKING, Any, ClassVar, TypeAlias

from .value import Value

if TYPE_CHECKING:
    from .graph.op_node import Gradients

Kernel: TypeAlias = Callable[..., Any]

ALL = range(1 << 30)
CROSSED = (0, 1)  # told by identity: each of the two is needed only for the other's gradient


class Primitive(Value):
    """An operation and its rules. Its fields are its settings, and never tensors or arrays.

    Its operands are tensors, or other values that reach the kernel as they are: None, a generator,
    a number that may change at every call. ``infer`` and ``kernel`` run once for a signature, so
    they read nothing but their arguments: a ``Spec`` for a tensor, None for None, else the type.

    Attributes:
        saves: The operands that ``vjp`` reads: their positions, ``ALL`` or ``CROSSED``.
        saves_result: ``vjp`` reads the results.
        by_products: How many results, at the end, have no gradient and are kept for ``vjp``.
        takes_none: The gradient of a result that was not used comes as None, and not as zeros.
        differentiable: If False, results never require a gradient.
        widens: Half-precision operands reach the kernel as float32, and its results are rounded to
            what ``infer`` said. An op that only moves data turns this off, as does one whose
            kernel widens as it reads.
        widens_on_gpu: False if only its kernels for a GPU widen as they read.
        launches_once: Its kernel is fit for ``_kernels/rehearsal.py``, and any numbers among its
            operands count as floats. A plan may then post the launches, and skip the twin.
    """

    saves: ClassVar[Sequence[int]] = ()
    saves_result: ClassVar[bool] = False
    by_products: ClassVar[int] = 0
    takes_none: ClassVar[bool] = False
    differentiable: ClassVar[bool] = True
    widens: ClassVar[bool] = True
    widens_on_gpu: ClassVar[bool] = True
    launches_once: ClassVar[bool] = False

    def infer(self, *args: Any, **kwargs: Any) -> Any:
        """Checks the operands, and gives the result's spec, or a tuple with None for any absent.

        Its strides are those that the user sees; the kernel may choose others. ``NotImplemented``
        hands this signature to ``decompose``.
        """
        raise NotImplementedError

    def kernel(self, *args: Any, **kwargs: Any) -> Kernel:
        """The function that computes the results for this signature."""
        return self.forward

    def queued_kernel(self, *args: Any, **kwargs: Any) -> Kernel | None:
        """If ``kernel`` leaves a small job to NumPy: one that ``launches_once`` for the same bits.

        It runs when an operand is still being computed, to spare Python the wait.
        """
        return None

    def forward(self, *args: Any, **kwargs: Any) -> Any:
        """Arrays in, and an array or a tuple of them out. It checks what depends on values."""
        raise NotImplementedError

    def forward_sparse(self, *args: Any, **kwargs: Any) -> Any:
        """The kernel if an operand is sparse, and so comes as a ``CooArray``."""
        raise NotImplementedError(
            f"{type(self).__name__} does not take sparse tensors; call to_dense() first"
        )

    def decompose(self, *args: Any, **kwargs: Any) -> Any:
        """The same results, from other ops on the operands themselves."""
        raise NotImplementedError

    def decompose_sparse(self, *args: Any, **kwargs: Any) -> Any:
        """If a class defines this, it takes the place of ``forward_sparse`` and ``vjp``."""
        raise NotImplementedError

    def vjp(self, *args: Any, **kwargs: Any) -> Gradients:
        """Takes the node and each differentiable result's gradient, and gives each operand's.

        It is written in tensor ops, so it has a derivative too. The backward pass sums each one
        down to its operand's shape and casts it to its dtype. Trailing Nones may be left out.
        """
        raise NotImplementedError(f"the derivative of {type(self).__name__} is not implemented")

    def jvp(self, *args: Any, **kwargs: Any) -> Any:
        """Takes a node that shows every operand and result, and each operand's tangent or None.

        It gives each differentiable result's tangent; a ``Write`` updates that of its target.
        ``NotImplemented`` has it worked out from ``vjp``, which is its transpose.
        """
        return NotImplemented

    def batch(self, *args: Any, **kwargs: Any) -> Any:
        """Takes a ``Batch``, and gives all its calls' results, one after another, in any shape.

        ``NotImplemented`` has the op run once for each example.
        """
        return NotImplemented

    def is_random(self) -> bool:
        return False

    def saved_inputs(self, wanted: Sequence[object]) -> Iterable[int]:
        """The operands to save, given for each whether its gradient is wanted."""
        if self.saves is CROSSED:
            return (CROSSED if wanted[1] else (1,)) if wanted[0] else (0,) if wanted[1] else ()
        return range(len(wanted)) if self.saves is ALL else self.saves

    def may_reuse(self) -> bool:
        """Whether the kernel may overwrite an operand that no one else holds, and return it."""
        return False

    def name(self) -> str:
        """What the profiler calls it, and, with "Backward", what ``grad_fn`` shows."""
        return type(self).__name__


def decomposed(op: Primitive, *args: Any, **kwargs: Any) -> Any:
    """As ``jvp``, ``batch`` or what ``batch`` returns: transform the ops of ``decompose``."""
    return decomposed


def marked(kernel: Kernel, **attributes: bool) -> Kernel:
    """The kernel, with its own values for ``widens``, ``launches_once`` or ``posts``.

    Unless its ``numbers_vary``, it has a script for each value of them.
    """
    copy = partial(kernel)
    vars(copy).update(getattr(kernel, "__dict__", {}), **attributes)
    return copy


def exact(kernel: Kernel) -> Kernel:
    """Marks a kernel for tiny operands whose results, on the host, need no second look.

    They are always new arrays with just the dtypes, shapes and strides that ``infer`` gave.
    """
    marked = kernel if type(kernel) is FunctionType else partial(kernel)
    marked.__dict__["is_exact"] = True
    return marked
