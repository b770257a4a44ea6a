"""The JSON in a safetensors header or an index."""

from __future__ import annotations

import json
from typing import Any

from .. import _limits
from .._files.source import Source
from ..checkpoint_error import CheckpointError


def read_object(source: Source, start: int, length: int, what: str) -> dict[str, Any]:
    """The JSON object in these bytes, which begin with a brace."""
    if length > _limits.JSON_BYTES:
        raise CheckpointError(
            f"the {what} of {source.name} has {length} bytes, "
            f"past the limit of {_limits.JSON_BYTES}"
        )
    text = source.read_at(start, length)
    try:
        return dict(json.loads(text.decode(), object_pairs_hook=_without_repeats))
    except RecursionError:
        raise source.damaged(f"its {what} is nested too deeply") from None
    except ValueError as error:
        raise source.damaged(f"its {what} is not valid JSON ({error})") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise ValueError(f"the key {key[:100]!r} appears twice")
        found[key] = value
    return found
