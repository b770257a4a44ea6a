"""The ``minitorch`` command. Each subcommand is a module with ``configure`` and ``run``."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Sequence

from .. import __version__
from . import demo, info
from .command_error import CommandError

__all__ = ["main"]

_COMMANDS = {"demo": demo, "info": info}


def main(argv: Sequence[str] | None = None) -> int:
    """Runs the command line, and returns its exit status."""
    parser = argparse.ArgumentParser(prog="minitorch", description="The PyTorch you can read.")
    parser.add_argument("--version", action="version", version=f"minitorch_plus {__version__}")
    commands = parser.add_subparsers(dest="command", required=True)
    for name, module in _COMMANDS.items():
        module.configure(commands.add_parser(name, help=module.__doc__, description=module.__doc__))
    arguments = parser.parse_args(argv)
    try:
        return int(_COMMANDS[arguments.command].run(arguments))
    except CommandError as error:
        print(f"minitorch {arguments.command}: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
