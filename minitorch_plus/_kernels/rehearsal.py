"""Spares a job its twin's checks and decisions, which can take longer than the job.

The twin runs once while its *steps* are logged: allocations, launches, copies, and whatever it
passes to ``as_step``. From then on a ``Script`` repeats just those, on operands of the same
layouts. That is right for a twin which decides by layouts alone, and touches values only in steps.
"""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from threading import get_ident
from typing import Any, cast

from numpy import ndarray

from .block import may_overlap
from .dispatch import Kernel, listeners
from .script import Script
from .steps import logging_to, logs
from .table_cache import scripts
from .threads import get_num_threads

CALLS_FIRST = 2  # to write a script takes as long as several calls, and many layouts are met once
MOST_ARGUMENTS = 16


def rehearse(
    kernel: Callable[..., Any], operands: Sequence[Any], target: int | None = None
) -> tuple[Any, Any]:
    """Runs a kernel. It gives the result, and None or a quicker kernel for operands like these.

    Numbers among them count as floats, and may change. A kernel that writes to an operand, the
    ``target``, gives that or None.
    """
    # Each number becomes a new object, by which it is known again.
    operands = [x * 1.0 if isinstance(x, int | float) else x for x in operands]
    return _rehearse(kernel, operands, [x is not None for x in operands], target)


def _rehearse(
    kernel: Callable[..., Any], operands: Sequence[Any], varies: Sequence[bool], target: int | None
) -> tuple[Any, Any]:
    if get_ident() in logs:  # the steps are those of an outer rehearsal
        return kernel(*operands), None
    with logging_to(log := list[Any]()):
        found = kernel(*operands)
    arrays = [at for at, x in enumerate(operands) if type(x) is ndarray]
    written = target or 0
    is_fresh = found is not None and found is not NotImplemented and found is not operands[written]
    others = [at for at in arrays if operands[at] is not operands[written]]
    if target is None or is_fresh:  # then nothing that others can see is written
        others = []
    if None in log or any(may_overlap(operands[at], operands[written]) for at in others):
        return found, None
    script = Script([x if varying else None for x, varying in zip(operands, varies, strict=True)])
    ties = [(at, slot) for at in arrays if (slot := script.slots[id(operands[at])]) != at]
    if found is NotImplemented:
        return found, None if ties else _decline
    for step in log:
        script.append(step)
    # If no step read an operand, or wrote a new array, then NumPy did in between.
    if script.unused or (run := script.giving(found)) is None:
        return found, None
    threads = get_num_threads()

    def again(*given: Any) -> Any:
        if listeners or logs or threads != get_num_threads():
            return kernel(*given)
        try:
            for at, same in ties:
                if given[at] is not given[same]:
                    return kernel(*given)
            for at in others:
                if may_overlap(given[at], given[written]):
                    return kernel(*given)
            return run(given)
        except (TypeError, AttributeError):  # no array, as if its storage shrank: the twin says so
            return kernel(*given)

    vars(again)["nbytes"] = script.nbytes
    return found, again


def _decline(*operands: Any) -> Any:
    return NotImplemented


def rehearsed(twin: Kernel) -> Kernel:
    """Keeps a script for each of the layouts that a twin meets often.

    Its other arguments are hashable. Only its first may be a target, as for ``rehearse``.
    """
    entries = scripts.entries

    @functools.wraps(twin)
    def by_layout(*given: Any) -> Any:
        if len(given) > MOST_ARGUMENTS:
            return twin(*given)
        key = twin, *[(x.shape, x.strides, x.dtype) if type(x) is ndarray else x for x in given]
        known = entries.get(key, 0)
        if type(known) is not int:
            return known(*given)
        if known < CALLS_FIRST or logs or listeners:
            scripts.add(key, known + 1)
            return twin(*given)
        arrays = [type(x) is ndarray for x in given]
        found, again = _rehearse(twin, given, arrays, 0 if arrays[0] else None)
        scripts.add(key, again or twin)
        return found

    return cast(Kernel, by_layout)
