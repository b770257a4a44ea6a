"""Downloaded checkpoints, kept where PyTorch keeps them."""

from __future__ import annotations

import contextlib
import hashlib
import os
import re
import sys
import urllib.parse
from typing import Any

from ..serialization import load
from ..serialization._files.bad_file_error import BadFileError
from ..serialization._pickling.load_options import MapLocation
from ._download import download_url_to_file

_chosen_dir: str | None = None


def torch_home() -> str:
    """The folder that holds the cache by default."""
    caches = os.environ.get("XDG_CACHE_HOME") or os.path.join("~", ".cache")
    return os.path.expanduser(os.environ.get("TORCH_HOME") or os.path.join(caches, "torch"))


def get_dir() -> str:
    """The cache: that of ``set_dir``, else ``$TORCH_HOME/hub``, else ``~/.cache/torch/hub``."""
    return _chosen_dir or os.path.join(torch_home(), "hub")


def set_dir(d: str | os.PathLike[str]) -> None:
    """Chooses the cache's folder, for this process."""
    global _chosen_dir
    _chosen_dir = os.path.expanduser(d)


def load_state_dict_from_url(
    url: str,
    model_dir: str | os.PathLike[str] | None = None,
    map_location: MapLocation = None,
    progress: bool = True,
    check_hash: bool = False,
    file_name: str | None = None,
    weights_only: bool | None = None,
    *,
    timeout: float = 30.0,
    retries: int = 3,
) -> Any:
    """Loads a checkpoint from a URL, which is downloaded unless the cache has its file name.

    Args:
        url: Where the checkpoint is.
        model_dir: Where to keep it; by default, ``checkpoints`` in ``get_dir()``.
        map_location: As for ``load``.
        progress: Whether to report the download on standard error.
        check_hash: The name is like ``net-1a2b3c4d.pth``, with the start of the file's SHA-256.
            A download that differs is an error, and a cached file that differs is replaced.
        file_name: Its name in the cache; by default, the last part of the URL's path.
        weights_only: As for ``load``: the file runs no code unless this is False.
        timeout: As for ``download_url_to_file``.
        retries: As for ``download_url_to_file``.
    """
    name = file_name or os.path.basename(urllib.parse.urlparse(url).path)
    if name in ("", ".", ".."):
        raise ValueError(f"{url} doesn't end in the name of a file; pass file_name")
    hash_prefix = _hash_in(name) if check_hash else None
    folder = os.path.join(get_dir(), "checkpoints") if model_dir is None else model_dir
    path = os.path.join(os.path.expanduser(folder), name)
    if os.path.exists(path) and (not hash_prefix or _sha256(path).startswith(hash_prefix)):
        with contextlib.suppress(BadFileError):  # then it is fetched again
            return load(path, map_location, weights_only=weights_only)
    os.makedirs(os.path.dirname(path) or ".", exist_ok=True)
    if progress:
        print(f'Downloading: "{url}" to {path}', file=sys.stderr)
    download_url_to_file(url, path, hash_prefix, progress, timeout=timeout, retries=retries)
    try:
        return load(path, map_location, weights_only=weights_only)
    except BadFileError:  # a sign-in page, or half a file, must not stay in the cache
        os.unlink(path)
        raise


def _hash_in(name: str) -> str:
    found: list[str] = re.findall(r"-([0-9a-f]{6,64})\.", name)
    if not found:
        raise ValueError(f"check_hash needs a name like 'net-1a2b3c4d.pth', not {name!r}")
    return found[-1]


def _sha256(path: str) -> str:
    with open(path, "rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
