"""A checkpoint in several files, with a JSON index that says which holds each tensor."""

from __future__ import annotations

import os
from collections.abc import Callable
from pathlib import PureWindowsPath
from typing import Any

from .._files.bad_file_error import BadFileError
from .._files.source import Source
from ..checkpoint_error import CheckpointError
from .json_text import members


def read(source: Source, load_shard: Callable[[str], Any]) -> dict[str, Any]:
    """The tensors, in the order of the index. No shard is read until all are found."""
    index = members(source, 0, source.size, "index")
    shard_of = {key: value for key, value in index if key == "weight_map"}.get("weight_map")
    if not isinstance(shard_of, dict) or not all(type(v) is str for v in shard_of.values()):
        raise BadFileError(
            f"{source.name} is JSON, but not an index of shards, whose 'weight_map' gives a file "
            f"for each tensor; it begins {source.read_at(0, min(source.size, 100))!r}"
        )
    if source.path is None:
        raise CheckpointError("an index of shards must be loaded by its path, to find them")
    paths = {name: _shard_path(source, name) for name in dict.fromkeys(shard_of.values())}
    if missing := [name for name, path in paths.items() if not os.path.isfile(path)]:
        raise FileNotFoundError(
            f"{len(missing)} of the {len(paths)} shards that {source.name} lists are missing: "
            + ", ".join(missing[:20])
        )
    loaded: dict[tuple[int, int], Any] = {}  # by file, however many ways the index spells its name
    shards = {}
    for name, path in paths.items():
        status = os.stat(path)
        identity = status.st_dev, status.st_ino or hash(os.path.realpath(path))
        if identity not in loaded:
            loaded[identity] = load_shard(path)
        shards[name] = loaded[identity]
    for key, name in shard_of.items():
        if not isinstance(shards[name], dict) or key not in shards[name]:
            raise source.damaged(f"it puts '{key}' in {name}, which doesn't have it")
    return {key: shards[name][key] for key, name in shard_of.items()}


def _shard_path(source: Source, name: str) -> str:
    # Windows' rules know drives and both slashes. Links are followed: model caches rely on them.
    parsed = PureWindowsPath(name)
    if parsed.anchor or ".." in parsed.parts or "\0" in name:
        raise CheckpointError(f"{source.name} names a shard outside its folder: {name!r}")
    return os.path.join(os.path.dirname(source.path or ""), name)
