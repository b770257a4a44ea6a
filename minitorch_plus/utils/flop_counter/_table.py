"""Flop counts as text."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

GLOBAL = "Global"
_UNITS = "", "K", "M", "B", "T"


def table(counts: Mapping[str, Mapping[Any, int]], depth: int | None) -> str:
    """A row for each module down to a depth, and under it one for each of its operators."""
    totals = {path: sum(own.values()) for path, own in counts.items()}
    total = totals.pop(GLOBAL, 0)
    levels = {p: p.count(".") for p in sorted(totals) if depth is None or p.count(".") < depth}
    if all(totals[path] < total for path in levels):  # no module accounts for everything
        levels = {GLOBAL: 0} | {path: level + 1 for path, level in levels.items()}
    power = sum(total >= 10 * 1000**n for n in range(1, len(_UNITS)))
    rows = [("Module", "FLOP", "% Total")]
    for path, level in levels.items():
        own = {f" - {operator}": count for operator, count in counts.get(path, {}).items()}
        for label, count in {path: sum(own.values()), **own}.items():
            figures = f"{count / 1000**power:.3f}{_UNITS[power]}", f"{count / (total or 1):.2%}"
            rows.append((" " * level + label, *(figures if total else ("0", "0%"))))
    a, b, c = (max(len(rows[0][n]) + 2, *(len(row[n]) for row in rows)) for n in range(3))
    rows.insert(1, ("-" * a, "-" * b, "-" * c))
    return "\n".join(f"{x:{a}}  {y:>{b}}  {z:>{c}}" for x, y, z in rows)
