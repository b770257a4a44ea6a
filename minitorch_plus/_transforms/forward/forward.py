"""The interpreter of forward mode."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any
from weakref import WeakKeyDictionary

from ..._core import state
from ..._core.token import Token
from ..._dispatch import Primitive, Tensor, ViewPrimitive, Write, bind, is_sparse, is_tensor
from ..._dispatch.action import Action
from ..._dispatch.bind import plan_for
from ..._dispatch.inference import is_inference
from ..._dispatch.memory import reveal
from ..._dispatch.overlay import Overlay
from ..._dispatch.wrapping import ordinary, token_of
from ..differentiating import differentiating
from ..transform import Transform, family, is_decomposed, laid_out
from .transposition import transposed
from .whole_node import WholeNode


class Forward(Transform):
    """Gives each result of an op its tangent, if an operand has one.

    A tangent is laid out like its tensor, and that of a view is the same view of its base's. So a
    write to a tensor needs only the matching write to its tangent.

    Attributes:
        tracked: A tangent that the user gave requires a gradient.
    """

    differentiates = True
    tracked = False

    def __init__(self) -> None:
        self.tangents: WeakKeyDictionary[Token, Tensor] = WeakKeyDictionary()

    def tangent(self, x: Any) -> Tensor | None:
        """None stands for zero."""
        return self.tangents.get(x._token) if is_tensor(x) and hasattr(x, "_token") else None

    def dual(self, primal: Tensor, tangent: Tensor) -> Tensor:
        """A view of ``primal`` that has this tangent."""
        self.tracked |= tangent.requires_grad
        with self.beneath():
            dual = primal.clone() if is_sparse(primal) else primal[...]
            self.attach(dual, tangent)
        return dual

    def attach(self, x: Tensor, tangent: Tensor, copy: bool = False) -> None:
        """Gives a tensor its tangent. Call it ``beneath`` this interpreter."""
        reveal(x)  # or a write might replace its memory unseen
        self.tangents[token_of(x)] = laid_out(tangent, x._spec.marked(x._spec.form), copy)

    def transform(self, op: Primitive, operands: Sequence[Any], proceed: Callable[..., Any]) -> Any:
        tangents = [*map(self.tangent, operands)]
        wanted = [tangent is not None for tangent in tangents]
        if not any(wanted) or (isinstance(op, ViewPrimitive) and not op.differentiable):
            return proceed(op, *operands)
        plan = plan_for(op, operands)
        if is_decomposed(op.jvp):
            return self.decomposed(op, operands, plan.results)
        if isinstance(op, Write):
            return self._write(op, WholeNode(plan, operands, (), wanted), proceed)
        result = proceed(op, *operands)
        results = result if type(result) is tuple else (result,)
        proper = results[: len(results) - op.by_products]
        outputs = [y for y in proper if y is not None and y._dtype._differentiable]
        if not outputs:
            return result
        node = WholeNode(plan, operands, results, wanted)
        if (found := op.jvp(node, *tangents)) is NotImplemented:
            if not op.differentiable:
                raise _missing_rule(op)
            found = transposed(node, outputs, tangents)
        if isinstance(op, ViewPrimitive):
            self.tangents[token_of(result)] = found
        else:
            self.attach_all(outputs, found if type(found) in (tuple, list) else [found], tangents)
        return result

    def attach_all(self, outputs: Sequence[Tensor], found: Sequence[Any], given: Any) -> None:
        """Gives new results their tangents, each in memory that no other tangent has."""
        taken = {id(tangent._counter) for tangent in given if tangent is not None}
        for y, tangent in zip(outputs, found, strict=True):
            tangent = y.new_zeros(y.shape) if tangent is None else tangent
            self.attach(y, tangent, id(tangent._counter) in taken)
            taken.add(id(tangent._counter))

    def _write(self, op: Write, node: WholeNode, proceed: Callable[..., Any]) -> Any:
        target = node.input(op.writes[0])
        if target._dtype._differentiable:
            self.writable_tangent(target)
            if op.jvp(node, *map(self.tangent, node.operands)) is NotImplemented:
                raise _missing_rule(op)
        return proceed(op, *node.operands)

    def writable_tangent(self, target: Tensor) -> Tensor:
        """A tensor's tangent. If it has none, it and its base and their views get zeros."""
        if self.tangent(target) is None:
            base, others = family(target)
            if self.tangent(base) is None:
                self.attach(base, base.new_zeros(()), copy=True)
            whole = self.tangents[base._token]
            for x in others:
                if x._view is not None and x._view.base is base and self.tangent(x) is None:
                    view = bind(Overlay(x._spec), whole, x._offset - base._offset)
                    self.tangents[token_of(x)] = view
        return self.tangents[target._token]

    def act(self, op: Action, operands: Sequence[Any], proceed: Callable[..., Any]) -> Any:
        target = operands[0]
        if op.name() == "take_memory" and (tangent := self.tangent(operands[1])) is not None:
            self.tangents[token_of(target)] = tangent
        elif op.name() in ("take_memory", "resize") and self.tangent(target) is not None:
            if getattr(operands[1], "_spec", operands[1]) is not target._spec:
                raise RuntimeError(f"can't resize a tensor that has a tangent ({target.shape})")
        return proceed(op, *operands)


def _missing_rule(op: Primitive) -> Exception:
    return NotImplementedError(f"forward mode AD is not implemented for {op.name()}")


def push_forward(
    function: Callable[..., Sequence[Any]], primals: Sequence[Tensor], tangents: Sequence[Tensor]
) -> tuple[Sequence[Any], list[Tensor | None]]:
    """The results of ``function(*primals)``, and the tangent of each or None."""
    level = Forward()
    primals, tangents = (
        [ordinary(x) if is_inference(x) else x for x in given] for given in (primals, tangents)
    )
    try:
        with differentiating(state.grad_enabled), level:
            results = function(*map(level.dual, primals, tangents))
        return results, [*map(level.tangent, results)]
    finally:
        level.tangents.clear()
