"""Traces a model until its graph is right at all the sizes that were declared.

A trace holds wherever its guards do. So the model is traced again at some sizes where one fails,
and so on. It may raise there, or do the same work, or do other work: then the graph branches.
"""

from __future__ import annotations

import functools
import operator
import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np

from ..._core.dtypes import bool_, int64
from .._graph.graph import Graph
from .._graph.node import Node
from .._graph.value import Value
from .._sizes.guard import Guard
from .._sizes.symbol import same
from ..errors import OnnxExporterError
from .samples import Samples
from .subject import Subject
from .trace import Trace

MOST_BRANCHES = 4
MOST_TRACES = 48  # and two more for each dynamic size


class FixedSizes(OnnxExporterError):
    """The graph would be right for only one value of the dynamic sizes with these ``names``."""

    names: list[str]


def explore(subject: Subject) -> dict[str, Value]:
    """The outputs of a graph that is right at all sizes, or that fails where it would not be."""
    first = subject.trace(subject.inputs.sizes)
    if first.error is not None:
        raise first.error
    if not subject.inputs.sizes:
        return first.outputs
    traces, samples, is_complete = _traces(subject, first)
    covers = [samples.satisfying(trace.guards) for trace in traces]
    cases = _needed([pair for pair in zip(traces, covers, strict=True) if not pair[0].error])
    if not is_complete:
        main = next(trace for trace, covered in reversed(cases) if covered[0])
        cases = [case for case in cases if case[0].identity == main.identity]
    taken = np.any([covered for _, covered in cases], 0)
    others = [covered for trace, covered in zip(traces, covers, strict=True) if trace.error]
    wanted = taken | ~np.any([np.zeros_like(taken), *others], 0)

    def deciding(trace: Trace, among: Any) -> list[Guard]:
        return _deciding(trace.guards, samples, among)

    cases.sort(key=lambda case: not case[1][0])
    limits = sorted(deciding(cases[0][0], wanted & ~taken), key=lambda guard: not guard.is_models)
    if names := samples.fixed(taken):
        raise _fixed(names, samples, cases[0][0].guards)
    if fixing := [guard for guard in limits if guard.fixes]:
        raise _fixed(sorted(fixing[0].condition.dims), samples, fixing)
    graph, branches = subject.graph, dict[object, tuple[Trace, list[Value]]]()
    for trace, covered in cases:
        guards = deciding(trace, wanted & ~covered)
        branches.setdefault(trace.identity, (trace, []))[1].append(_condition(graph, guards))
    choices = [(t.outputs, functools.reduce(operator.or_, when)) for t, when in branches.values()]
    if not limits:
        return _branched(choices)
    problem = f"the graph is only for sizes like the example's, since {limits[0]}"
    warnings.warn(f"At other sizes the exported model will raise: {problem}", stacklevel=4)
    return _checked(*choices[0], problem)


def _traces(subject: Subject, first: Trace) -> tuple[list[Trace], Samples, bool]:
    """Traces, samples with the numbers that their guards name, and whether all are covered."""
    traces, numbers, samples = [first], set[int](), None
    while True:
        named = {x for g in traces[-1].guards for x in g.condition.args if type(x) is int}
        named = {x for x in named if 1023 <= x < 1 << 24}
        if samples is None or named - numbers:
            numbers |= named
            samples = Samples(subject.inputs, numbers)
        covers = [samples.satisfying(trace.guards) for trace in traces]
        cases = _needed([pair for pair in zip(traces, covers, strict=True) if not pair[0].error])
        if len({trace.identity for trace, _ in cases}) > MOST_BRANCHES:
            return traces, samples, False
        left = np.flatnonzero(~np.any(covers, 0))
        if not len(left) or len(traces) > MOST_TRACES + 2 * len(samples.names):
            return traces, samples, not len(left)
        with warnings.catch_warnings(action="ignore"):
            traces.append(subject.trace(samples[left[0]]))


def _needed(cases: Sequence[tuple[Trace, Any]]) -> list[tuple[Trace, Any]]:
    """Leaves out each trace that another covers, as a general one does that of a batch of 1."""
    kept: list[tuple[Trace, Any]] = []
    for trace, covered in cases:
        if all((covered > other).any() for _, other in kept):
            kept = [*[case for case in kept if (case[1] > covered).any()], (trace, covered)]
    return kept


def _deciding(guards: Sequence[Guard], samples: Samples, among: Any) -> list[Guard]:
    """The guards that rule out some of these samples, which those before them had not."""
    found = []
    for guard in guards:
        holds = samples.satisfying([guard])
        if (among > holds).any():
            found.append(guard)
            among = among & holds
    return found


def _fixed(names: list[str], samples: Samples, guards: Sequence[Guard]) -> FixedSizes:
    pinning = (
        guard
        for at, guard in enumerate(guards)
        if names[0] in samples.fixed(samples.satisfying(guards[: at + 1]))
    )
    error = FixedSizes(f"the size {names[0]} was declared dynamic, but {next(pinning, guards[0])}")
    error.names = names
    return error


def _condition(graph: Graph, guards: Sequence[Guard]) -> Value:
    truths = [graph.formula(guard.condition).to(bool_) for guard in guards]
    return functools.reduce(operator.and_, truths) if truths else graph.constant(np.array([True]))


def _branched(choices: Sequence[tuple[dict[str, Value], Value]]) -> dict[str, Value]:
    """The outputs of the first choice whose condition holds, or else of the last."""
    (outputs, condition), *others = choices
    if not others:
        return outputs
    rest = _branched(others)
    if [x.kind for x in outputs.values()] != [x.kind for x in rest.values()]:
        raise OnnxExporterError("the number or the dtypes of the outputs depend on a dynamic size")
    sides = {"then_branch": list(outputs.values()), "else_branch": list(rest.values())}
    node, joined = Node("If", (condition,), sides, len(outputs)), {}
    for at, ((name, a), b) in enumerate(zip(outputs.items(), rest.values(), strict=True)):
        pairs = zip(a.shape, b.shape if a.ndim == b.ndim else [None] * a.ndim, strict=True)
        shape = [m if n is not None and same(m, n) else None for m, n in pairs]
        joined[name] = Value(a.graph, node, at, a.kind, shape)
    return joined


def _checked(outputs: dict[str, Value], condition: Value, problem: str) -> dict[str, Value]:
    """ONNX has no assertion. This reads out of bounds, in a node whose name is the message."""
    zero = condition.graph.op("Gather", [0], (~condition).to(int64), name=problem)
    return {
        name: x.unsqueeze(0).op("Gather", zero.reshape(())).shaped(x.shape)
        for name, x in outputs.items()
    }
