"""A repository on GitHub, at one branch, tag or commit."""

from __future__ import annotations

import itertools
import json
import os
import re
import urllib.error
import urllib.request
import warnings
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any
from urllib.parse import quote

from ._cache import get_dir
from ._download import download_url_to_file

SITE, API = "https://github.com", "https://api.github.com"
_TIMEOUT = 30.0
_AMBIGUOUS = 300  # the status for a name that is both a branch and a tag


@dataclass(frozen=True)
class Repository:
    """What ``owner/name:ref`` names."""

    owner: str
    name: str
    ref: str

    @classmethod
    def parse(cls, text: str) -> Repository:
        """Reads ``owner/name[:ref]``. With no ref, it is ``main`` if that exists, or ``master``."""
        found = re.fullmatch(r"(\w[\w-]*)/(?!\.\.?(?::|$))([\w.-]+)(?::([^\s:\\]+))?", str(text))
        if found is None or ".." in (found[3] or ""):
            raise ValueError(
                f"expected 'owner/name' or 'owner/name:ref', not {text!r}; "
                "for a folder, pass source='local' to load"
            )
        repository = cls(found[1], found[2], found[3] or "main")
        return repository if found[3] else repository._or_master()

    def __str__(self) -> str:
        return f"{self.owner}/{self.name}"

    @property
    def folder(self) -> Path:
        """Its place in the cache."""
        return Path(get_dir(), f"{self.owner}_{self.name}_{self.ref.replace('/', '_')}")

    def _or_master(self) -> Repository:
        master = replace(self, ref="master")
        try:
            urllib.request.urlopen(f"{SITE}/{self}/tree/main/", timeout=_TIMEOUT).close()
            return self
        except OSError as error:
            if isinstance(error, urllib.error.HTTPError):
                error.close()
                if error.code == 404:
                    return master
            for candidate in (self, master):
                if candidate.folder.is_dir():
                    return candidate
            raise RuntimeError(
                f"{self} is not in the cache, {get_dir()}, and GitHub did not answer: {error}"
            ) from error

    def check_ref_is_its_own(self) -> None:
        """GitHub also serves the commits of anyone's fork under a repository's name."""
        for kind in ("branches", "tags"):
            for page in itertools.count(1):
                heads = _ask(f"{API}/repos/{self}/{kind}?per_page=100&page={page}")
                if not heads:
                    break
                if any(
                    self.ref == h["name"] or h["commit"]["sha"].startswith(self.ref) for h in heads
                ):
                    return
        raise ValueError(
            f"{self.ref!r} is no branch or tag of {self}, nor the newest commit of one, so it may "
            "belong to a fork. To load it all the same, pass skip_validation=True"
        )

    def download(self, archive: Path) -> None:
        """Fetches its files as a zip archive."""
        url = f"{SITE}/{self}/zipball/"
        try:
            download_url_to_file(url + quote(self.ref), archive, progress=False)
        except urllib.error.HTTPError as error:
            if error.code != _AMBIGUOUS:
                raise
            warnings.warn(f"{self.ref!r} is a tag and a branch; using the branch", stacklevel=2)
            download_url_to_file(f"{url}refs/heads/{quote(self.ref)}", archive, progress=False)


def _ask(url: str) -> Any:
    request = urllib.request.Request(url, headers={"Accept": "application/vnd.github+json"})
    if token := os.environ.get("GITHUB_TOKEN"):
        request.add_unredirected_header("Authorization", f"token {token}")
    with urllib.request.urlopen(request, timeout=_TIMEOUT) as response:
        return json.load(response)
