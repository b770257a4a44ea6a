"""Spares a backward pass its Python, once its graph has been seen twice.

Forward code is the user's, and must run. Derivatives are ours, and decide by ``graph_key`` alone.
So one walk logs its programs and kernels in a ``Script``, and later ones only run that.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from threading import get_ident
from typing import Any

from numpy import ndarray

from .._core import UNKNOWN, Array, state
from .._core.strides import memory_order
from .._dispatch import Tensor
from .._dispatch.deferring import recorders
from .._dispatch.graph.node import Node
from .._dispatch.plans.write_plan import WritePlan
from .._dispatch.wrapping import wrap
from .._kernels.pending import waiting
from .._kernels.reference.copying import copy
from .._kernels.script import Script
from .._kernels.steps import logging_to, logs, note
from .._transforms.backward_pass import BackwardPass
from .graph_key import arrays_of, graph_key

MOST_REMEMBERED = 1 << 19  # items, in all keys; then all is forgotten


class Replays:
    """The scripts of one recorder.

    Attributes:
        script: The one that is being written, if any.
    """

    def __init__(self, recorder: Any) -> None:
        self._recorder = recorder
        self.script: Script | None = None
        self.forget()

    def forget(self) -> None:
        self._seen: set[int] = set()  # hashes, since many graphs are met only once
        self._known: dict[tuple[Any, ...], Any] = {}
        self._remembered = 0

    def gradients(self, walk: BackwardPass) -> dict[Node, Tensor] | None:
        """What ``walk.up_to_the_leaves()`` would give; or None, having left the walk alone."""
        self._recorder.allowance.nodes = len(walk.nodes)
        is_plain = walk.captured is None and not walk.create_graph and len(recorders) == 1
        if not is_plain or state.interpreters or self._recorder.log is not None:
            return None
        try:
            key, arrays = self._describe(walk)
        except LookupError:
            return None
        if known := self._known.get(key):
            run, results = known
            for node in () if walk.retain_graph else walk.nodes:
                node._release()
            leaves = zip(results, run(arrays), strict=True)
            return {walk.nodes[place]: wrap(array, spec) for (place, spec), array in leaves}
        if self._remembered > MOST_REMEMBERED:
            self.forget()
        if (mark := hash(key)) in self._seen and key not in self._known:
            self._remembered += len(key)
            return self._write(key, walk, Script(list(arrays), pinned=True))
        self._seen.add(mark)
        self._remembered += 8 * (known is None)
        return None

    def _describe(self, walk: BackwardPass) -> tuple[tuple[Any, ...], Any]:
        """The arrays come from an iterator, so that a script can be the last to hold them."""
        key, tensors = graph_key(walk.nodes, walk.seeds())
        self._recorder.flush()
        arrays = arrays_of(tensors, key)
        return tuple(key), iter(arrays)

    def _write(self, key: tuple[Any, ...], walk: BackwardPass, script: Script) -> Any:
        self.script = script
        try:
            with logging_to(script):
                found = walk.up_to_the_leaves()
                self._recorder.flush()
        finally:
            self.script = None
        places = {node: place for place, node in enumerate(walk.nodes)}
        arrays = [grad._data for grad in found.values()]
        run = all(type(x) is ndarray for x in arrays) and script.giving(arrays)
        self._known[key] = run and (run, [(places[leaf], x._spec) for leaf, x in found.items()])
        return found

    def mind_other_threads(self) -> None:
        """A program that another thread runs for this one is missing from the log."""
        if (script := self.script) is not None and logs.get(get_ident()) is not script:
            script.append(None)


def run_noted(plan: Any, operands: Sequence[Any], arrays: list[Any], edges: Any) -> Any:
    """``plan.run``, as a step of a script."""
    with logging_to(None):
        result = plan.run(operands, arrays, edges)
    made = [] if type(plan) is WritePlan else _arrays_in(result)
    held = [x._data for x in operands if isinstance(x, Tensor)]
    unforeseen = any(UNKNOWN in spec.shape for spec in getattr(plan, "specs", ()) if spec)
    if unforeseen or any(type(x) is not ndarray for x in (*held, *made)):
        note(None)
    elif type(plan) is WritePlan:
        note((plan.write, tuple(arrays), None))
    else:
        layouts = [(x.strides, memory_order(x)) for x in made]
        note((partial(_run_again, plan, layouts), tuple(arrays), made))
    return result


def _arrays_in(result: Any) -> list[Array]:
    return [x._data for x in (result if type(result) is tuple else (result,)) if x is not None]


def _run_again(plan: Any, layouts: Sequence[Any], *arrays: Any) -> list[Array]:
    """A kernel that looks at values may choose another layout than later steps expect."""
    made = _arrays_in(plan.run((), arrays, None))
    for at, (strides, order) in enumerate(layouts):
        if made[at].strides != strides:
            made[at] = waiting(copy, made[at], None, order)
    return made
