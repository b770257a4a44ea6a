"""Asks before a repository's code is run, and remembers the answer where PyTorch does."""

from __future__ import annotations

from pathlib import Path

from ._cache import get_dir
from ._repository import Repository

_TRUSTED_OWNERS = ("facebookresearch", "facebookincubator", "pytorch", "fairinternal")


def require_trust(repository: Repository, trust_repo: bool | str) -> None:
    """Raises unless the user trusts the repository, now or since an earlier call."""
    record, entry = Path(get_dir(), "trusted_list"), f"{repository.owner}_{repository.name}"
    known = (
        repository.owner in _TRUSTED_OWNERS
        or repository.folder.is_dir()
        or (record.exists() and entry in record.read_text().split())
    )
    if trust_repo is False or (trust_repo is not True and not known):
        _ask(repository)
    if not known:
        record.parent.mkdir(parents=True, exist_ok=True)
        with record.open("a") as file:
            file.write(f"{entry}\n")


def _ask(repository: Repository) -> None:
    try:
        answer = input(f"Loading {repository} runs its code. Do you trust it, from now on? (y/N) ")
    except EOFError:
        answer = ""
    if answer.strip().lower() in ("", "n", "no"):
        raise RuntimeError(f"Untrusted repository {repository}: to trust it, pass trust_repo=True")
    if answer.strip().lower() not in ("y", "yes"):
        raise ValueError(f"expected yes or no, not {answer!r}")
