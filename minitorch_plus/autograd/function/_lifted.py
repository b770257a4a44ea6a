"""A call that ran on examples, as a custom function of their batches."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from ..._dispatch import is_tensor
from ..._transforms.backward_pass import conform
from ..._transforms.batching.batching import Batching
from ._call import Call
from .function import Function


class Lifted(Function):
    """Its derivatives are the call's own, run inside the ``vmap`` again."""

    generate_vmap_rule = True

    @staticmethod
    def forward(ctx: Any, call: Call, level: Batching, args: list[Any], *batches: Any) -> Any:
        ctx.call, ctx.level, ctx.args = call, level, args
        ctx.specs = [x._spec for x in args if is_tensor(x)]
        results = [_batch(level, y) for y in call.outputs]
        ctx.set_materialize_grads(False)
        ctx.mark_dirty(*[y for y, dirty in zip(results, call.dirty, strict=True) if dirty])
        pairs = zip(results, call.constant, strict=True)
        ctx.mark_non_differentiable(*[y for y, constant in pairs if constant and is_tensor(y)])
        return tuple(results)

    @staticmethod
    def backward(ctx: Any, *grads: Any) -> Any:
        with _inside(ctx.level) as level:
            found = ctx.call.node._propagate([g if g is None else level.argument(g) for g in grads])
            found = [
                g if g is None else conform(g, s) for g, s in zip(found, ctx.specs, strict=True)
            ]
        return None, None, None, *[g if g is None else level.whole(g) for g in found]

    @staticmethod
    def jvp(ctx: Any, *tangents: Any) -> Any:
        remaining = iter(tangents[3:])
        with _inside(ctx.level) as level:
            given: list[Any] = [next(remaining) if is_tensor(x) else None for x in ctx.args]
            for at, x in enumerate(ctx.args):
                if given[at] is not None and level.batch_of(x) is not None:
                    given[at] = level.argument(given[at])
            found = ctx.call.tangents(ctx.args, given)
        return tuple([t if t is None else level.whole(t) for t in found])


@contextmanager
def _inside(level: Batching) -> Iterator[Batching]:
    ended, level.committed = level.committed, True
    try:
        with level:
            yield level
    finally:
        level.committed = ended
        if ended:
            level.commit()


def _batch(level: Batching, x: Any) -> Any:
    return x if (batch := level.batch_of(x)) is None else batch


def lift(call: Call, level: Batching, args: Sequence[Any]) -> None:
    """Gives the batches of a call's outputs their history and tangents."""
    if call.node is not None and not call.function.generate_vmap_rule:
        level.loop_for.add(call.node._sequence)  # nothing says that its backward can take a batch
    versions = [(y, y._counter[0]) for y in call.outputs if is_tensor(y)]
    given = list(args)
    with level.beneath():
        found = Lifted.apply(call, level, given, *[_batch(level, x) for x in args if is_tensor(x)])
    given.clear()  # only `jvp` needed them
    for y, batch in zip(call.outputs, found, strict=True):
        if _batch(level, y) is not batch and level.batch_of(y) is not None:
            level.fill(y, batch)
    for y, version in versions:  # one write was marked twice
        y._counter[0] = version
