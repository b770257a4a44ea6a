"""Spares a small job its twin's checks and decisions, which take longer than the job."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from operator import itemgetter
from threading import get_ident
from typing import Any

import numpy as np

from .buffer_pool import SMALLEST
from .dispatch import listeners

logs: dict[int, list[Any]] = {}  # by thread: each launcher that ran, and its arguments


def rehearse(kernel: Callable[..., Any], arrays: Sequence[Any]) -> tuple[Any, Any]:
    """Runs a kernel. It gives the result, and None or a quicker kernel for operands like these.

    There is one if it made a single launch, of one task, on just its operands and its results.
    """
    log = logs[get_ident()] = []
    try:
        found = kernel(*arrays)
    finally:
        del logs[get_ident()]
    results = found if type(found) is tuple else (found,)
    given = [x for x in (*arrays, *results) if x is not None]
    places = {id(x): at for at, x in enumerate((*arrays, *results)) if x is not None}
    if len(log) != 1 or len(places) != len(given) or any(x.nbytes >= SMALLEST for x in given):
        return found, None
    launch, (tasks, *arguments) = log[0]
    passed = {id(x) for x in arguments if isinstance(x, np.ndarray)}
    if tasks != 1 or passed != places.keys():
        return found, None
    numbers = [None if id(x) in places else x for x in arguments]
    pick = itemgetter(*[places.get(id(x), at - len(numbers)) for at, x in enumerate(arguments)])
    layouts = [None if x is None else (x.shape, x.dtype) for x in results]
    several, empty = results is found, np.empty

    def again(*arrays: Any) -> Any:
        made = []
        for layout in layouts:
            made.append(layout and empty(*layout))
        if listeners:
            return kernel(*arrays)
        launch(1, *pick((*arrays, *made, *numbers)))
        return made if several else made[0]

    return found, again
