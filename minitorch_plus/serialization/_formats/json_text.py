"""The JSON in a safetensors header or an index, read a member at a time.

Parsed whole, nonsense can take over twenty times its size before anything has looked at it.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any

from .. import _limits
from .._files.source import Source
from ..checkpoint_error import CheckpointError

_STRING = r'"(?:[^"\\]++|\\.)*+"'
_KEY = re.compile(rf"\s*([{{,])\s*({_STRING})\s*:\s*", re.DOTALL)
_STRINGS = re.compile(rf"\{{(?:\s*{_STRING}\s*:\s*{_STRING}\s*,?)*+\s*\}}", re.DOTALL)
_END = re.compile(r"\s*\}\s*")
_EMPTY = re.compile(r"\s*\{\s*\}\s*")
SHORTEST_LOOK = 1 << 8  # characters in which a value is first sought


def members(
    source: Source, start: int, length: int, what: str, skipped: str | None = None
) -> Iterator[tuple[str, Any]]:
    """The keys and values of the object in these bytes. Only one of strings may be very long.

    Under the key ``skipped``, that is not even parsed.
    """
    if length > _limits.JSON_BYTES:
        raise CheckpointError(
            f"the {what} of {source.name} has {length} bytes, "
            f"past the limit of {_limits.JSON_BYTES}"
        )
    try:
        raw = source.read_at(start, length)
        text, position, seen = raw.decode(json.detect_encoding(raw)), 0, set[str]()
        del raw
        while (found := _KEY.match(text, position)) and found[1] == ",{"[not position]:
            key = json.loads(found[2])
            if key in seen:
                raise ValueError(f"the key {key[:100]!r} appears twice")
            seen.add(key)
            if key == skipped and (strings := _STRINGS.match(text, found.end())):
                position = strings.end()
                continue
            value, position = _value(text, found.end())
            if key != skipped:
                yield key, value
        if not (_END if position else _EMPTY).fullmatch(text, position):
            raise ValueError(f"{text[position : position + 20]!r} at character {position}")
    except RecursionError:
        raise source.damaged(f"its {what} is nested too deeply") from None
    except ValueError as error:
        raise source.damaged(f"its {what} is not valid JSON ({error})") from None


def _value(text: str, start: int) -> tuple[Any, int]:
    """The value that starts here, and its end."""
    strings = _STRINGS.match(text, start)
    look = strings.end() - start + 1 if strings else SHORTEST_LOOK
    while True:
        has_all = start + look >= len(text)
        try:
            value, length = _DECODER.raw_decode(text[start : start + look])
            if length < look or has_all:  # else a number may go on
                return value, start + length
        except json.JSONDecodeError as error:
            if has_all or strings:
                raise ValueError(f"{error.msg} at character {start + error.pos}") from None
        if look >= _limits.JSON_VALUE:
            raise ValueError(f"no value ends within {look} characters of character {start}")
        look *= 4


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise ValueError(f"the key {key[:100]!r} appears twice")
        found[key] = value
    return found


_DECODER = json.JSONDecoder(object_pairs_hook=_without_repeats)
