"""Spares a job its twin's checks and decisions, which can take longer than the job.

The twin runs once while its *steps* are logged: allocations, launches, copies, and whatever it
passes to ``as_step``. From then on a ``Script`` repeats just those, on operands of the same
layouts. That is right for a twin which decides by layouts alone, and touches values only in steps.

For the same reason, the script of a whole op can post its launches, and need not wait for them.
A twin's script can't, since its caller may go on to read the result.
"""

from __future__ import annotations

import functools
from collections.abc import Callable, Hashable, Sequence
from threading import get_ident
from typing import Any, cast

from numpy import ndarray

from .block import may_overlap
from .dispatch import Kernel, listeners
from .pending import wait_for, waiting
from .script import Script
from .steps import logging_to, logs
from .table_cache import scripts

CALLS_FIRST = 2  # to write a script takes as long as several calls, and many layouts are met once
MOST_ARGUMENTS = 16
MOST_KEPT = 1 << 21  # bytes of tables in a script; a job that needs more has little to gain
_entries = scripts.entries


def rehearsed(twin: Kernel) -> Kernel:
    """Keeps a script for each of the layouts that a twin meets often.

    Its other arguments are hashable. If it writes to one, that is the first; it then gives that
    or None.
    """

    @functools.wraps(twin)
    def by_layout(*given: Any) -> Any:
        if len(given) > MOST_ARGUMENTS:
            return twin(*given)
        key = twin, *[(x.shape, x.strides, x.dtype) if type(x) is ndarray else x for x in given]
        known = _entries.get(key, 0)
        if type(known) is not int:
            return known(*given)
        return _practise(key, known, twin, given, 0 if type(given[0]) is ndarray else None)

    return cast(Kernel, by_layout)


def posted(
    kernel: Kernel, hidden: Sequence[int], fixed: Sequence[int], target: int | None = None
) -> Kernel:
    """The same for all that a plan does. It waits for its operands only if it has no script.

    Their layouts never change, but for the strides of the ``hidden`` ones. There is a script for
    each value of the ``fixed`` numbers; others count as floats. It may write to a ``target``.
    """
    token, is_plain = object(), not (hidden or fixed)

    def by_plan(*given: Any) -> Any:
        key = token if is_plain else _key(token, given, hidden, fixed)
        known = _entries.get(key, 0)
        if type(known) is not int:
            return known(*given)
        wait_for(*given)
        return _practise(key, known, kernel, given, target, True, not fixed)

    return cast(Kernel, by_plan)


def _key(token: object, given: Sequence[Any], hidden: Sequence[int], fixed: Sequence[int]) -> Any:
    key = [token]
    for at in hidden:
        key.append(getattr(given[at], "strides", None))
    for at in fixed:
        key.append(repr(given[at]))  # which tells zeros apart, and NaNs not
    return tuple(key)


def _practise(
    key: Hashable, calls: int, kernel: Any, given: Sequence[Any], target: int | None,
    posts: bool = False, numbers_vary: bool = False,
) -> Any:  # fmt: skip
    """Runs a kernel that has no script yet, and writes one when the time has come."""
    if numbers_vary:  # each becomes a new object, by which it is known again
        given = [x * 1.0 if isinstance(x, int | float) else x for x in given]
    if calls < CALLS_FIRST or get_ident() in logs or listeners:
        scripts.add(key, calls + 1)
        return kernel(*given)
    with logging_to(log := list[Any]()):
        found = kernel(*given)
    plainly = functools.partial(waiting, kernel) if posts else kernel
    script = Script([x if numbers_vary or type(x) is ndarray else None for x in given], posts=posts)
    scripts.add(key, _repeater(script, log, given, found, plainly, target) or plainly)
    return found


def _repeater(
    script: Script, log: list[Any], operands: Sequence[Any], found: Any, plainly: Any,
    target: int | None,
) -> Callable[..., Any] | None:  # fmt: skip
    """What repeats the log for operands like these, if it tells the whole story."""
    arrays = [at for at, x in enumerate(operands) if type(x) is ndarray]
    written = target or 0
    is_fresh = found is not None and found is not NotImplemented and found is not operands[written]
    others = [at for at in arrays if operands[at] is not operands[written]]
    if target is None or is_fresh:  # then nothing that others can see is written
        others = []
    if None in log or any(may_overlap(operands[at], operands[written]) for at in others):
        return None
    ties = [(at, slot) for at in arrays if (slot := script.slots[id(operands[at])]) != at]
    if found is NotImplemented:
        return None if ties else _decline
    for step in log:
        script.append(step)
    # If no step read an operand, or wrote a new array, then NumPy did in between.
    if script.unused or script.nbytes > MOST_KEPT or (run := script.giving(found)) is None:
        return None

    def again(*given: Any) -> Any:
        if listeners or logs:
            return plainly(*given)
        try:
            for at, same in ties:
                if given[at] is not given[same]:
                    return plainly(*given)
            for at in others:
                if may_overlap(given[at], given[written]):
                    return plainly(*given)
            return run(given)
        except (TypeError, AttributeError):  # unusual values; or no array, since its storage shrank
            return plainly(*given)

    vars(again)["nbytes"] = script.nbytes
    return again


def _decline(*operands: Any) -> Any:
    return NotImplemented
