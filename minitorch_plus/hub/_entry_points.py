"""Lists, describes and loads the models that a repository publishes."""

from __future__ import annotations

import builtins
import os
from typing import Any

from ._checkout import checkout
from ._hubconf import entry_point, entry_points, opened


def load(
    repo_or_dir: str | os.PathLike[str],
    model: str,
    *args: Any,
    source: str = "github",
    trust_repo: bool | str = "check",
    force_reload: bool = False,
    verbose: bool = True,
    skip_validation: bool = False,
    **kwargs: Any,
) -> Any:
    """Calls a function of a repository's ``hubconf.py``. This runs the repository's code.

    Args:
        repo_or_dir: ``"owner/name"`` or ``"owner/name:ref"`` on GitHub, or else a folder.
        model: The function's name.
        *args: Its arguments.
        source: ``"github"`` or ``"local"``. The next four arguments concern only GitHub.
        trust_repo: True trusts the repository from now on, and False asks at the terminal.
            ``"check"`` asks unless it is trusted already, or belongs to PyTorch's makers.
        force_reload: Whether to download it even if it is in the cache.
        verbose: Whether to say that the cache was used.
        skip_validation: Whether to skip asking GitHub if the ref is the repository's own and not
            a fork's. That request carries ``$GITHUB_TOKEN``, if it is set.
        **kwargs: The function's other arguments.
    """
    if source.lower() not in ("github", "local"):
        raise ValueError(f"source must be 'github' or 'local', not {source!r}")
    if source.lower() == "github":
        repo_or_dir = checkout(str(repo_or_dir), force_reload, trust_repo, skip_validation, verbose)
    with opened(repo_or_dir) as hubconf:
        return entry_point(hubconf, model)(*args, **kwargs)


def list(
    github: str,
    force_reload: bool = False,
    skip_validation: bool = False,
    trust_repo: bool | str = "check",
    verbose: bool = True,
) -> builtins.list[str]:
    """The names that ``load`` can load from a repository. Like that, it runs the code there."""
    with opened(checkout(github, force_reload, trust_repo, skip_validation, verbose)) as hubconf:
        return entry_points(hubconf)


def help(
    github: str,
    model: str,
    force_reload: bool = False,
    skip_validation: bool = False,
    trust_repo: bool | str = "check",
) -> str | None:
    """The docstring of a function that ``load`` can call. Like that, it runs the code there."""
    with opened(checkout(github, force_reload, trust_repo, skip_validation, True)) as hubconf:
        return entry_point(hubconf, model).__doc__
