"""Adds a file of constraints to an environment's pip settings, and takes it out again.

The settings are edited as text, so that the user's own lines and comments stay as they are.
"""

from __future__ import annotations

import ast
import re
import subprocess
import sys

_BEGIN, _END = "# minitorch link: begin\n", "# minitorch link: end\n"
_SECTION = r"^\[install\].*\n"
_KEY = _SECTION + r"(?:(?!\[).*\n)*?(?:--)?constraint[ \t]*[=:].*\n"


def with_constraint(settings: str, url: str) -> str:
    """The text of a ``pip.conf``, with one more file of constraints."""
    if settings and not settings.endswith("\n"):
        settings += "\n"
    key, section = (re.search(pattern, settings, re.MULTILINE) for pattern in (_KEY, _SECTION))
    # Our key hides the same key in the user's and the machine's settings, so it repeats them.
    lines = [f"    {file}" for file in [url, *([] if key else _constraints_in_force())]]
    lines[:0] = [] if key else ["constraint ="] if section else ["[install]", "constraint ="]
    at = found.end() if (found := key or section) else len(settings)
    return "".join([settings[:at], _BEGIN, *(f"{line}\n" for line in lines), _END, settings[at:]])


def without_constraint(settings: str, url: str) -> str:
    """The inverse of ``with_constraint``."""
    head, _, rest = settings.partition(_BEGIN)
    block, _, tail = rest.partition(_END)
    # Keys that were added below our heading still need it.
    heading = "[install]\n" if "[install]" in block and re.match(r"\s*\w", tail) else ""
    return (head + heading + tail).replace(url, "")  # `pip config set` drops the two comments


def _constraints_in_force() -> list[str]:
    command = [sys.executable, "-m", "pip", "config", "list"]
    listed = subprocess.run(command, capture_output=True, text=True).stdout
    found = dict(re.findall(r"^(install|global)\.constraint=(.+)$", listed, re.MULTILINE))
    return str(ast.literal_eval(found.get("install") or found.get("global") or "''")).split()
