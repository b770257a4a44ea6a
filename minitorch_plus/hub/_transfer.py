"""One download, over as many connections as it takes."""

from __future__ import annotations

import hashlib
import urllib.error
import urllib.request
from typing import IO, Any

_PIECE = 1 << 17


class Transfer:
    """Copies a URL to a file. It joins parts only if they are known to be of one version.

    Args:
        url: What to fetch.
        file: Where to write it.
        is_checked: The caller knows the hash, which would show parts that don't belong together.
    """

    def __init__(self, url: str, file: IO[bytes], is_checked: bool) -> None:
        self.url, self.file, self.is_checked = url, file, is_checked
        self.received, self.digest = 0, hashlib.sha256()
        self.version: str | None = None
        self.can_resume = False

    def go_on(self, progress: bool, timeout: float) -> None:
        """Fetches the rest, or raises a network error."""
        from tqdm import tqdm  # so that only a download needs it

        headers = {"User-Agent": "minitorch_plus.hub"}
        if self.can_resume and self.received:
            headers["Range"] = f"bytes={self.received}-"
            headers.update({"If-Range": self.version} if self.version else {})
        try:
            request = urllib.request.Request(self.url, headers=headers)
            response = urllib.request.urlopen(request, timeout=timeout)
        except urllib.error.HTTPError as error:
            if error.code != 416 or "Range" not in headers:
                raise
            error.close()
            self.can_resume = False
            return self.go_on(progress, timeout)
        with response:
            total = self._begin(response, "Range" in headers)
            bar: Any = {"total": total, "initial": self.received, "disable": not progress}
            with tqdm(**bar, unit="B", unit_scale=True) as shown:
                while piece := response.read1(_PIECE):
                    self.file.write(piece)
                    self.digest.update(piece)
                    self.received += len(piece)
                    shown.update(len(piece))
        if total is not None and self.received < total:
            raise ConnectionError(
                f"the download was cut off after {self.received} of {total} bytes"
            )

    def _begin(self, response: Any, asked_for_rest: bool) -> int | None:
        """Makes the file ready for the body of a response. Gives the whole length, if known."""
        headers = response.headers
        tag = headers.get("ETag", "W/")
        version = headers.get("Last-Modified") if tag.startswith("W/") else tag
        if response.status == 206:
            span = headers.get("Content-Range", "")
            follows = span.startswith(f"bytes {self.received}-")
            if not follows or version not in (None, self.version):
                self.can_resume = False
                raise ConnectionError(f"the server sent another part than was asked for: {span}")
            length = span.rpartition("/")[2]
        else:
            if self.received:
                self.file.seek(0)
                self.file.truncate()
            self.received, self.digest, self.version = 0, hashlib.sha256(), version
            self.can_resume = not asked_for_rest and bool(version or self.is_checked)
            length = headers.get("Content-Length", "")
        return int(length) if length.isdecimal() else None
