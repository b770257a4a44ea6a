"""The loops in which a formula runs, as the CUDA C that ``sources/formula.cu`` leaves open."""

from __future__ import annotations

import functools
from collections.abc import Iterator, Mapping, Sequence

from ..ir import steps_of
from ..ir.formula import ALONG_ROWS
from ..ir.passes import passes_of
from .launch import Blanks
from .rendering import C_TYPES, RULES, definition, expression

# For each reduction: the operation that joins two values, and the value that changes nothing.
_JOINS = {
    "sum": ("add", "0"),
    "max": ("maximum", "-__int_as_float(0x7f800000)"),
    "min": ("minimum", "__int_as_float(0x7f800000)"),
}


def count_of(text: str, name: str) -> int:
    """How many places a formula has for a kind of number. C has no empty arrays."""
    return 1 + max([at[0] for step, _, at in steps_of(text) if step == name], default=0)


@functools.cache
def blanks_of(
    text: str, arrays: tuple[tuple[int, str], ...], still: tuple[int, ...], dims: int
) -> Blanks:
    """For arrays with these places and dtypes. Those that are ``still`` don't move along a row."""
    slots = {place: slot for slot, (place, _) in enumerate(arrays)}
    counts = f"ARRAYS = {len(arrays)}, DIMS = {dims}, "
    counts += f"CHANGING = {count_of(text, 'changing')}, FIXED = {count_of(text, 'number')}"
    statements: list[str] = []
    for each in passes_of(text, still):
        statements += _once_for_the_row(text, each.before, slots)
        statements += _along_the_row(text, each.along, slots, dict(arrays)) if each.along else []
    return (
        ("counts", counts),
        ("arrays", "".join(f", {C_TYPES[dtype]}* x{place}" for place, dtype in arrays)),
        ("passes", "\n    ".join(statements)),
    )


def _once_for_the_row(text: str, lines: Sequence[int], slots: Mapping[int, int]) -> Iterator[str]:
    if any(steps_of(text)[line][0] == "store" for line in lines):
        yield "__syncthreads();  // the whole team has read what may be overwritten"
    for line in lines:
        name, dtype, at = step = steps_of(text)[line]
        if name == "load":
            yield definition(line, dtype, f"x{at[0]}[start[{slots[at[0]]}]]")
        elif name == "store":
            yield f"if (length && !threadIdx.x) x{at[1]}[start[{slots[at[1]]}]] = v{at[0]};"
        else:
            yield definition(line, dtype, expression(step))


def _along_the_row(
    text: str, lines: Sequence[int], slots: Mapping[int, int], dtypes: Mapping[int, str]
) -> list[str]:
    def row(place: int) -> str:
        return f"x{place} + start[{slots[place]}], layout.along[{slots[place]}], j, count"

    before, loads, body, stores, after = (list[str]() for _ in range(5))
    for line in lines:
        name, dtype, at = step = steps_of(text)[line]
        if name == "load":
            loads.append(f"const auto p{line} = load_pack({row(at[0])});")
            body.append(definition(line, dtype, f"p{line}.at[k]"))
        elif name == "store":
            loads.append(f"Pack<{C_TYPES[dtypes[at[1]]]}, PACK> p{line};")
            body.append(f"p{line}.at[k] = v{at[0]};")
            stores.append(f"store_pack({row(at[1])}, p{line});")
        elif name == "accumulate":
            totals = f"x{at[1]} + task * length, 1, j, count"
            zeros = f"Pack<{C_TYPES[dtype]}, PACK>{{}}"
            loads.append(f"auto p{line} = row > task ? load_pack({totals}) : {zeros};")
            body.append(f"p{line}.at[k] += v{at[0]};")
            stores.append(f"store_pack({totals}, p{line});")
        elif name in ALONG_ROWS:
            total, join, kind = f"v{line}", RULES[_JOINS[name][0]].format, C_TYPES[dtype]
            before.append(f"{kind} {total} = {_JOINS[name][1]};")
            body.append(f"if (k < count) {total} = {join(total, f'v{at[0]}')};")
            joining = f"[]({kind} a, {kind} b) {{ return {join('a', 'b')}; }}"
            after.append(f"{total} = across_team({total}, {joining});")
        else:
            body.append(definition(line, dtype, expression(step)))
    return [
        *before,
        "OVER_PACKS(j) { const int count = length - j < PACK ? length - j : PACK;",
        *loads,
        "#pragma unroll",
        *["for (int k = 0; k < PACK; k++) {", *body, "}"],
        *stores,
        "}",
        *after,
    ]
