"""Spares a job its twin's checks and decisions, which can take longer than the job."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from operator import itemgetter
from threading import get_ident
from typing import Any

import numpy as np

from .allocation import empty
from .buffer_pool import SMALLEST
from .dispatch import listeners
from .threads import get_num_threads

logs: dict[int, list[Any]] = {}  # by thread: each launcher that ran, and its arguments
LARGEST_TABLE = 1024  # bytes


def _is_table(x: Any) -> bool:
    """Whether an array is a constant, such as the description of a layout."""
    return x.base is None and not x.flags.writeable and x.nbytes <= LARGEST_TABLE


def rehearse(kernel: Callable[..., Any], operands: Sequence[Any]) -> tuple[Any, Any]:
    """Runs a kernel. It gives the result, and None or a quicker kernel for operands like these.

    There is one if it made a single launch, on just its operands, its results and some tables.
    """
    # Each number becomes a new object, by which it is known again.
    operands = [x * 1.0 if isinstance(x, int | float) else x for x in operands]
    log = logs[get_ident()] = []
    try:
        found = kernel(*operands)
    finally:
        del logs[get_ident()]
    results = found if type(found) is tuple else (found,)
    given = [x for x in (*operands, *results) if x is not None]
    places = {id(x): at for at, x in enumerate((*operands, *results)) if x is not None}
    if len(log) != 1 or len(places) != len(given):
        return found, None
    launch, arguments = log[0]
    fixed = [None if id(x) in places else x for x in arguments]
    if (
        not places.keys() <= set(map(id, arguments))
        or any(isinstance(x, np.ndarray) and not _is_table(x) for x in fixed)
        or any(x is not None and not x.flags.c_contiguous for x in results)
    ):
        return found, None
    pick = itemgetter(*[places.get(id(x), at - len(fixed)) for at, x in enumerate(arguments)])
    layouts = [None if x is None else (x.shape, x.dtype) for x in results]
    small = all(getattr(x, "nbytes", 0) < SMALLEST for x in given)
    new: Any = np.empty if small else empty
    several, threads = results is found, get_num_threads()

    def again(*arrays: Any) -> Any:
        if listeners or not (small or threads == get_num_threads()):
            return kernel(*arrays)
        made = []
        for layout in layouts:
            made.append(layout and new(*layout))
        try:
            launch(*pick((*arrays, *made, *fixed)))
        except TypeError:  # no array, as for a tensor whose storage has shrunk: the twin says so
            return kernel(*arrays)
        return made if several else made[0]

    return found, again
