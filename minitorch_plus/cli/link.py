"""Make this environment's torch this package, for every program and for pip."""

from __future__ import annotations

import argparse
import os
import sys
from pathlib import Path

from ..compat._link import VERSION, Link
from .command_error import CommandError


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--undo", action="store_true", help="remove the link")
    parser.add_argument(
        "--system", action="store_true", help="link even outside a virtual environment"
    )


def run(arguments: argparse.Namespace) -> int:
    try:
        print(_undo(Link()) if arguments.undo else _link(Link(), arguments.system))
    except OSError as error:
        raise CommandError(f"can't change the environment at {sys.prefix}: {error}") from None
    return 0


def _link(link: Link, anywhere: bool) -> str:
    if other := link.other_torch():
        raise CommandError(
            f"this environment already has a torch, at {other}. Use a fresh environment, or "
            "`pip uninstall torch` first. `minitorch run` works beside it."
        )
    if not (anywhere or _in_virtual_environment()):
        raise CommandError(
            f"{sys.prefix} is not a virtual environment, so every program that uses this Python "
            "would be affected. Make one with `python -m venv`, or pass --system."
        )
    lines = [
        f"`import torch` now gives minitorch_plus in {sys.prefix},",
        f"and installers see it as torch {VERSION}. It is not PyTorch. Written:",
        *(f"  {path}" for path in link.make()),
        "pip will keep the link. uv has no settings for one environment, so when you upgrade or",
        f"name torchvision, give it: -c {link.constraints}",
    ]
    if os.environ.get("PIP_CONSTRAINT"):
        lines.append("PIP_CONSTRAINT is set and overrides pip's settings: add that file to it.")
    return "\n".join([*lines, "To remove all of this: minitorch link --undo"])


def _undo(link: Link) -> str:
    if changed := link.remove():
        return "\n".join(["Removed the link, from:", *(f"  {path}" for path in changed)])
    return f"There is no link in {sys.prefix}."


def _in_virtual_environment() -> bool:
    home = Path(sys.prefix)
    made_by_conda = (home / "conda-meta").is_dir() and not (home / "condabin").is_dir()
    return sys.prefix != sys.base_prefix or made_by_conda
