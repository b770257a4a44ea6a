"""What ``vmap`` and forward mode have in common."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from .._core import SPARSE, Spec, state
from .._core.strides import element_strides, may_overlap_itself
from .._dispatch import Interpreter, Primitive, Tensor, decomposed
from .._dispatch.action import Action
from .._dispatch.graph.node import Node
from .._dispatch.memory import reveal
from .autocast import Autocast, without_autocast


class Transform(Interpreter):
    """An interpreter that runs other ops for each one. Outer ones see those, so they nest."""

    changes_results = True

    def transform(self, op: Primitive, operands: Sequence[Any], proceed: Callable[..., Any]) -> Any:
        """``process`` for an op that is no action."""
        raise NotImplementedError

    def act(self, op: Action, operands: Sequence[Any], proceed: Callable[..., Any]) -> Any:
        """``process`` for an action."""
        raise NotImplementedError

    def process(self, op: Primitive, operands: Sequence[Any], proceed: Callable[..., Any]) -> Any:
        step: Callable[..., Any] = self.act if type(op) is Action else self.transform
        if state.interpreters and Autocast.active():  # a rule keeps to the op's own dtypes
            return without_autocast(step, op, operands, proceed)
        return step(op, operands, proceed)

    def backward(self, node: Node, proceed: Callable[[], Sequence[Any]]) -> Sequence[Any]:
        if state.backward_pass is not None:
            state.backward_pass.spared = None  # a rule may read a gradient after its op has run
        return proceed()

    def decomposed(self, op: Primitive, operands: Sequence[Any], promised: Any) -> Any:
        """Transforms the ops of ``decompose``. The first result is laid out as ``infer`` said."""
        with self:
            found = op.decompose(*operands)
            if type(promised) is not tuple:
                return found if promised is None else laid_out(found, promised)
            if not op.by_products:
                return found
            missing = [None] * (len(promised) - len(found))
            return laid_out(found[0], promised[0]), *found[1:], *missing

    @contextmanager
    def beneath(self) -> Iterator[None]:
        """A block that only the interpreters further out see."""
        stack = state.interpreters
        with settings(interpreters=stack[: stack.index(self)]):
            yield


@contextmanager
def settings(**values: Any) -> Iterator[None]:
    """A block in which the thread's state has these values."""
    old = {name: getattr(state, name) for name in values}
    vars(state).update(values)
    try:
        yield
    finally:
        vars(state).update(old)


def is_decomposed(rule: Any) -> bool:
    """Whether a primitive's rule is ``decomposed`` itself, for any operands."""
    return getattr(rule, "__func__", None) is decomposed


def laid_out(tensor: Tensor, spec: Spec, copy: bool = False) -> Tensor:
    """The values, broadcast if need be, with the spec's shape, dtype and strides."""
    have = tensor._spec
    if SPARSE in (have.form, spec.form):
        return tensor.clone() if copy else tensor
    if not copy and (have is spec or fits(have, spec)):
        return tensor
    layout = spec.like() if may_overlap_itself(spec.shape, spec.strides) else spec
    fresh = tensor.new_empty_strided(spec.shape, element_strides(layout), dtype=spec.dtype)
    return fresh.copy_(tensor)


def fits(have: Spec, wanted: Spec) -> bool:
    """Whether they differ in nothing that a view could tell."""
    if have.shape != wanted.shape or have.dtype is not wanted.dtype or have.flip != wanted.flip:
        return False
    steps = zip(have.shape, have.strides, wanted.strides, strict=True)
    return not have.size or all(size == 1 or a == b for size, a, b in steps)


def family(tensor: Tensor) -> tuple[Tensor, list[Tensor]]:
    """A tensor's base, and every other living tensor that shares its memory."""
    base = tensor if tensor._view is None else tensor._view.base
    reveal(base)
    users: list[Any] = [user() for user in base._shared_storage().users]
    others = [x for x in users if x is not None and x is not base and x._storage is base._storage]
    return base, [*{id(x): x for x in others}.values()]
