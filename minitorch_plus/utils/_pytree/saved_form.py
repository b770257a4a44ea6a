"""How a type of container is written down."""

from __future__ import annotations

from typing import Any, NamedTuple

from .node_def import FromDumpableContextFn, ToDumpableContextFn


class SavedForm(NamedTuple):
    """Its name in JSON, and how its context gets there and back if it isn't JSON already."""

    typ: Any
    serialized_type_name: str | None
    to_dumpable_context: ToDumpableContextFn | None = None
    from_dumpable_context: FromDumpableContextFn | None = None
