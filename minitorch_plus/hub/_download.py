"""Fetches a file whole, or not at all."""

from __future__ import annotations

import email.utils
import http.client
import os
import ssl
import time
import urllib.error

from ..serialization._files.atomic import replacing
from ._transfer import Transfer

FIRST_PAUSE = 0.25  # seconds before the first retry; each later one waits twice as long
LONGEST_PAUSE = 30.0
LONGEST_WAIT = 600.0  # that a server may ask for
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
        retries: How often in a row to try again after a broken connection, a time-out or a busy
            server. It goes on from where it stopped, if the server can vouch for the file.
    """
    if retries < 0 or not timeout > 0:
        raise ValueError(f"need retries >= 0 and timeout > 0, not {retries} and {timeout}")
    with replacing(dst) as file:
        transfer, failures, furthest = Transfer(url, file, hash_prefix is not None), 0, 0
        while True:
            try:
                transfer.go_on(progress, timeout)
                break
            except _NETWORK_ERRORS as error:
                if transfer.can_resume and transfer.received > furthest:
                    failures, furthest = 0, transfer.received
                pause = max(min(FIRST_PAUSE * 2**failures, LONGEST_PAUSE), _time_asked_for(error))
                if isinstance(error, urllib.error.HTTPError):
                    error.close()
                if pause > LONGEST_WAIT:
                    error.add_note(f"the server asks to be left alone for {pause:.0f} seconds")
                if failures == retries or pause > LONGEST_WAIT or not _may_pass(error):
                    error.add_note(f"while downloading {url} (attempt {failures + 1})")
                    raise
            failures += 1
            time.sleep(pause)
        digest = transfer.digest.hexdigest()
        if hash_prefix is not None and not digest.startswith(hash_prefix.lower()):
            raise RuntimeError(
                f'invalid hash value (expected "{hash_prefix}", got "{digest}") for {url}'
            )


def _time_asked_for(error: Exception) -> float:
    """The seconds in a ``Retry-After`` header, which holds a count or a date."""
    asked = str((getattr(error, "headers", None) or {}).get("Retry-After", "")).strip()
    if asked.isdecimal():
        return float(asked)
    date = email.utils.parsedate_tz(asked)
    return email.utils.mktime_tz(date) - time.time() if date else 0.0


def _may_pass(error: Exception) -> bool:
    """Whether trying again could help."""
    if isinstance(error, urllib.error.HTTPError):
        return error.code in _PASSING_STATUSES
    cause = error.reason if isinstance(error, urllib.error.URLError) else error
    lasting = str, FileNotFoundError, ssl.SSLCertVerificationError, http.client.InvalidURL
    return not isinstance(cause, lasting)
