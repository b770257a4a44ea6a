"""Fetches a file whole, or not at all."""

from __future__ import annotations

import hashlib
import http.client
import os
import ssl
import time
import urllib.error
import urllib.request
from typing import IO

from tqdm import tqdm

from ..serialization._files.atomic import replacing

FIRST_PAUSE = 0.25  # seconds before the first retry; each later one waits twice as long
LONGEST_PAUSE = 30.0
_PIECE = 1 << 17
_PASSING_STATUSES = (408, 429, 500, 502, 503, 504)
_NETWORK_ERRORS = (
    urllib.error.URLError,
    http.client.HTTPException,
    ConnectionError,
    TimeoutError,
    ssl.SSLError,
)


def download_url_to_file(
    url: str,
    dst: str | os.PathLike[str],
    hash_prefix: str | None = None,
    progress: bool = True,
    *,
    timeout: float = 30.0,
    retries: int = 3,
) -> None:
    """Downloads a URL. If that fails, ``dst`` is as it was, and no partial file is left.

    Args:
        url: What to fetch.
        dst: Where to put it.
        hash_prefix: How the file's SHA-256 must begin, in hexadecimal.
        progress: Whether to show a bar on standard error.
        timeout: How many seconds the server may stay silent.
        retries: How often to start again after a broken connection, a time-out or a busy server.
    """
    if retries < 0 or not timeout > 0:
        raise ValueError(f"need retries >= 0 and timeout > 0, not {retries} and {timeout}")
    for attempt in range(retries + 1):
        try:
            with replacing(os.path.expanduser(dst)) as file:
                digest = _fetch(url, file, progress, timeout)
                if hash_prefix is not None and not digest.startswith(hash_prefix.lower()):
                    raise RuntimeError(
                        f'invalid hash value (expected "{hash_prefix}", got "{digest}") for {url}'
                    )
            return
        except _NETWORK_ERRORS as error:
            if isinstance(error, urllib.error.HTTPError):
                error.close()
            if attempt == retries or not _may_pass(error):
                error.add_note(f"while downloading {url} (attempt {attempt + 1})")
                raise
        time.sleep(min(FIRST_PAUSE * 2**attempt, LONGEST_PAUSE))


def _may_pass(error: Exception) -> bool:
    """Whether trying again could help."""
    if isinstance(error, urllib.error.HTTPError):
        return error.code in _PASSING_STATUSES
    cause = error.reason if isinstance(error, urllib.error.URLError) else error
    lasting = str, FileNotFoundError, ssl.SSLCertVerificationError, http.client.InvalidURL
    return not isinstance(cause, lasting)


def _fetch(url: str, file: IO[bytes], progress: bool, timeout: float) -> str:
    """Copies the response to the file, and gives its SHA-256."""
    request = urllib.request.Request(url, headers={"User-Agent": "minitorch_plus.hub"})
    digest = hashlib.sha256()
    with urllib.request.urlopen(request, timeout=timeout) as response:
        announced = response.headers.get("Content-Length", "")
        total, received = int(announced) if announced.isdecimal() else None, 0
        with tqdm(total=total, disable=not progress, unit="B", unit_scale=True) as bar:
            while piece := response.read(_PIECE):
                file.write(piece)
                digest.update(piece)
                bar.update(len(piece))
                received += len(piece)
    if total is not None and received < total:
        raise ConnectionError(f"the download was cut off after {received} of {total} bytes")
    return digest.hexdigest()
