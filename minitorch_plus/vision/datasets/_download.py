"""Fetches a data set's file and checks it."""

import hashlib
import tempfile
from collections.abc import Sequence
from pathlib import Path

from ... import hub


def download(urls: Sequence[str], path: Path, md5: str | None) -> None:
    """Tries each URL in turn. Only a file with the published checksum ever gets to ``path``."""
    path.parent.mkdir(parents=True, exist_ok=True)
    problems = []
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        fetched = Path(folder, path.name)
        for url in urls:
            try:
                hub.download_url_to_file(url, fetched)
            except (OSError, RuntimeError) as error:
                problems.append(f"{url}: {error}")
                continue
            with fetched.open("rb") as file:
                found = hashlib.file_digest(file, lambda: hashlib.md5(usedforsecurity=False))
            if md5 in (None, found.hexdigest()):
                fetched.replace(path)
                return
            problems.append(f"{url}: its MD5 is {found.hexdigest()}, not {md5}")
    raise RuntimeError("\n  ".join([f"Error downloading {path}", *problems]))
