"""The one path by which every primitive runs."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import reduce
from operator import getitem
from typing import TYPE_CHECKING, Any, cast

from .._core import TensorData, state
from .deferring import recorders, run_now
from .graph.view import current_edge
from .interpreter import existing, interpret
from .primitive import Primitive

if TYPE_CHECKING:
    from .._tensor import Tensor
    from .plans.plan import Plan

# A tree of dicts: by primitive, by each operand's spec or type, and at last, under None, the plan.
# Walking it is quicker than hashing a tuple. It is emptied when it has had this many branches.
MOST_BRANCHES = 1 << 15
_plans: dict[Any, Any] = {}
_branches = 0


def bind(op: Primitive, *operands: Any) -> Tensor:
    """Runs a primitive on its operands, and adds it to the graph if one needs a gradient."""
    eager = not recorders  # asked first: another thread's promises may be kept at any time
    arrays: list[Any] = []
    try:
        branch = _plans[op]
        for x in operands:
            if isinstance(x, TensorData):
                branch = branch[x._spec]
                arrays.append(x._data)
            else:
                branch = branch[type(x)]
                arrays.append(x)
        plan: Plan = branch[None]
    except KeyError:
        branch = None
    if branch is None:
        plan_for(op, operands)
        return bind(op, *operands)
    edges: Any = None  # where each operand's gradient goes, if any needs one
    if plan.tracked and state.grad_enabled:
        for at in plan.tracked:
            x = operands[at]
            edge = x._edge if x._view is None else current_edge(x)
            if edge is not None:
                if edges is None:
                    edges = [None] * len(operands)
                edges[at] = edge
        if edges is not None and plan.fused:
            return op.decompose(*operands)
    if existing and (stack := state.interpreters) and plan.native:
        if stack[0].processes or len(stack) > 1:  # autocast alone has no need to see it
            return interpret(op, operands, bind)
    if eager:
        return plan.run(operands, arrays, edges)
    if (recorder := state.recorder) is None:  # only other threads are in compiled code
        return run_now(plan, operands, edges)
    return recorder.run(plan, operands, arrays, edges)


# The same function, for a primitive with a tuple of results.
bind_several = cast("Callable[..., tuple[Tensor, ...]]", bind)


def plan_for(op: Primitive, operands: Sequence[Any]) -> Plan:
    """The plan that ``bind`` follows, which is made and remembered if it is new."""
    global _branches
    keys = [x._spec if isinstance(x, TensorData) else type(x) for x in operands]
    try:
        plan: Plan = reduce(getitem, keys, _plans[op])[None]
        return plan
    except KeyError:
        from .plans.planning import make_plan  # whose plans may bind
    plan = make_plan(op, [None if key is type(None) else key for key in keys])
    if _branches > MOST_BRANCHES:
        forget_plans()
    _branches += len(keys) + 1
    branch = _plans.setdefault(op, {})
    for key in keys:
        branch = branch.setdefault(key, {})
    branch[None] = plan
    return plan


def forget_plans() -> None:
    """Empties the cache, so that each kernel is chosen again."""
    global _branches
    _plans.clear()
    _branches = 0
