"""Puts a repository's files in the cache, whole or not at all."""

from __future__ import annotations

import sys
import tempfile
import zipfile
from pathlib import Path, PureWindowsPath

from ._repository import Repository
from ._trust import require_trust


def checkout(
    github: str, force_reload: bool, trust_repo: bool | str, skip_validation: bool, verbose: bool
) -> Path:
    """The folder of a trusted repository, which is downloaded if need be."""
    if not isinstance(trust_repo, bool) and trust_repo not in ("check", None):
        raise ValueError(f"trust_repo must be True, False or 'check', not {trust_repo!r}")
    repository = Repository.parse(github)
    require_trust(repository, trust_repo)
    folder = repository.folder
    if folder.is_dir() and not force_reload:
        if verbose:
            print(f"Using cache found in {folder}", file=sys.stderr)
        return folder
    if not skip_validation:
        repository.check_ref_is_its_own()
    print(f"Downloading: {repository}:{repository.ref} to {folder}", file=sys.stderr)
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".", dir=folder.parent) as name:
        scratch = Path(name)
        repository.download(scratch / "archive")
        fresh = _extract(scratch / "archive", scratch / "new")
        if force_reload and folder.is_dir():
            folder.rename(scratch / "old")
        try:
            fresh.rename(folder)
        except OSError:
            if not folder.is_dir():  # else another process, such as another rank, was quicker
                raise
    return folder


def _extract(archive: Path, into: Path) -> Path:
    """Unpacks an archive of one folder, and returns that. Links become plain files."""
    with zipfile.ZipFile(archive) as files:
        for name in files.namelist():
            path = PureWindowsPath(name)  # which knows both separators, and drives
            if path.anchor or ".." in path.parts:
                raise ValueError(f"the archive has a file outside its folder: {name!r}")
        into.mkdir()
        files.extractall(into)
    tops = list(into.iterdir())
    if len(tops) != 1 or not tops[0].is_dir():
        raise ValueError(f"expected an archive of one folder, not of {[top.name for top in tops]}")
    return tops[0]
