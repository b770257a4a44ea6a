"""Orders a formula's steps into passes along a row. Every target walks a row this way."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from typing import NamedTuple

from .formula import ALONG_ROWS, SERIES, STORES, lines_taken, steps_of


class Pass(NamedTuple):
    """Lines of a formula, by what becomes of them in one pass.

    Attributes:
        before: They have one value for the whole row, and are worked out ahead of the pass.
        along: They are worked out for each element. Reductions and stores are among them.
        kept: Costly ones of those, which a later pass reads back if the target has room for them.
    """

    before: list[int]
    along: list[int]
    kept: list[int]


def passes_of(text: str, still: Collection[int], most_kept: int = 0) -> list[Pass]:
    """A reduction ends a pass. ``still`` has the places of arrays that are constant along a row.

    Elements are stored only in the last pass that walks the row, so that an array may be both read
    and written; but a total is added to as soon as it can be. The very last has nothing ``along``:
    it stores what a row has just one of.
    """
    steps = steps_of(text)
    varies, ready = list[bool](), list[int]()  # along the row; and after how many passes
    for step in steps:
        name, _, at = step
        taken = lines_taken(step)
        if name in ("load", *STORES):
            varies.append(at[-1] not in still)
        else:
            varies.append(name not in ALONG_ROWS and any(varies[line] for line in taken))
        ready.append(max([ready[line] for line in taken], default=0) + (name in ALONG_ROWS))
    reductions = [line for line, step in enumerate(steps) if step[0] in ALONG_ROWS]
    stores = [line for line, step in enumerate(steps) if step[0] in STORES]
    count = max([ready[x] for x in reductions] + [ready[x] + 1 for x in stores if varies[x]])
    due = {x: ready[x] if steps[x][0] == "accumulate" else count - 1 for x in stores}
    once = [line for line in range(len(steps)) if not varies[line] and line not in reductions]
    passes, kept = list[Pass](), set[int]()
    for number in range(count):
        goals = [line for line in reductions if ready[line] == number + 1]
        goals += [line for line in stores if varies[line] and number == due[line]]
        for earlier in passes:
            again = set(earlier.along) & _sources(text, goals, varies, kept)
            for line in sorted(again, reverse=True):
                if steps[line][0] in SERIES and len(kept) < most_kept:
                    earlier.kept.append(line)
                    kept.add(line)
        before = [line for line in once if ready[line] == number and line not in stores]
        passes.append(Pass(before, sorted(_sources(text, goals, varies, kept)), []))
    rest = [line for line in once if ready[line] >= count or line in stores]
    return [*passes, Pass(rest, [], [])]


def _sources(text: str, goals: Iterable[int], varies: list[bool], kept: set[int]) -> set[int]:
    """The goals, and all that must be worked out for each element to reach them."""
    steps, found = steps_of(text), set(goals)
    for line in reversed(range(len(steps))):
        if line in found:
            found.update(x for x in lines_taken(steps[line]) if varies[x] and x not in kept)
    return found
