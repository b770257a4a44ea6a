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
from .fixed_sizes import FixedSizes
from .samples import UNUSUAL, Samples
from .subject import Subject
from .trace import Trace

MOST_BRANCHES = 4
MOST_TRACES = 48  # and two more for each dynamic size

Case = tuple[Trace, Any]  # with a mask of the samples at which it holds


def explore(subject: Subject) -> dict[str, Value]:
    """The outputs of a graph that is right at all sizes, or that fails where it would not be."""
    first = subject.trace(subject.inputs.sizes)
    if first.error is not None:
        raise first.error
    if not subject.inputs.sizes:
        return first.outputs
    samples, cases, wanted = _cases(subject, first)
    if (wanted > _union(cases)).any() or _branch_count(cases) > MOST_BRANCHES:
        cases = [case for case in cases if case[0].identity == cases[0][0].identity]
    main, taken = cases[0][0], _union(cases)
    limits = sorted(_deciding(main, samples, wanted > taken), key=lambda g: not g.is_models)
    if names := samples.fixed(taken):
        raise _fixed(names, samples, main.guards)
    if fixing := [guard for guard in limits if guard.fixes]:
        raise _fixed(sorted(fixing[0].condition.dims), samples, fixing)
    branches: dict[object, tuple[Trace, list[Value]]] = {}
    for trace, covered in cases:
        condition = _condition(subject.graph, _deciding(trace, samples, wanted > covered))
        branches.setdefault(trace.identity, (trace, []))[1].append(condition)
    choices = [(t.outputs, functools.reduce(operator.or_, when)) for t, when in branches.values()]
    if not limits:
        return _branched(choices)
    problem = f"the graph is only for sizes like the example's, since {limits[0]}"
    warnings.warn(f"At other sizes the exported model will raise: {problem}", stacklevel=5)
    return _checked(*choices[0], problem)


def _cases(subject: Subject, first: Trace) -> tuple[Samples, list[Case], Any]:
    """Samples; the traces that are needed, the example's first; and where the model may work."""
    traces, numbers = [first], set[int]()
    samples, covers = Samples(subject.inputs), list[Any]()
    while True:
        named = {x for g in traces[-1].guards for x in g.condition.args if type(x) is int}
        if unusual := {number for number in named - numbers if number in UNUSUAL}:
            numbers |= unusual
            samples, covers = Samples(subject.inputs, numbers), []
        covers += [samples.satisfying(trace.guards) for trace in traces[len(covers) :]]
        tried = list(zip(traces, covers, strict=True))
        cases = _needed([case for case in tried if not case[0].error])
        left = ~_union(tried)
        is_over = len(traces) > MOST_TRACES + 2 * len(samples.names)
        if is_over or not left.any() or _branch_count(cases) > MOST_BRANCHES:
            return samples, sorted(cases, key=lambda case: not case[1][0]), left | _union(cases)
        with warnings.catch_warnings(action="ignore"):
            traces.append(subject.trace(samples[left.argmax()]))


def _union(cases: Sequence[Case]) -> Any:
    return np.any([covered for _, covered in cases], 0)


def _branch_count(cases: Sequence[Case]) -> int:
    return len({trace.identity for trace, _ in cases})


def _needed(cases: Sequence[Case]) -> list[Case]:
    """Leaves out each trace that another covers, as a general one does that of a batch of 1."""
    kept: list[Case] = []
    for trace, covered in cases:
        if all((covered > other).any() for _, other in kept):
            kept = [*[case for case in kept if (case[1] > covered).any()], (trace, covered)]
    return kept


def _deciding(trace: Trace, samples: Samples, among: Any) -> list[Guard]:
    """The guards that rule out some of these samples, which those before them had not."""
    found = []
    for guard in trace.guards:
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
