"""The ``minitorch`` command. Each subcommand is a module with ``configure`` and ``run``."""

from __future__ import annotations

import argparse
import importlib
import sys
from collections.abc import Sequence

from .. import __version__
from .command_error import CommandError

__all__ = ["main"]

_COMMANDS = ("demo", "info", "link", "run")


def main(argv: Sequence[str] | None = None) -> int:
    """Runs the command line, and returns its exit status."""
    argv = sys.argv[1:] if argv is None else argv
    parser = argparse.ArgumentParser(
        prog="minitorch", description="The PyTorch you can read.", allow_abbrev=False
    )
    parser.add_argument("--version", action="version", version=f"minitorch_plus {__version__}")
    commands = parser.add_subparsers(dest="command", required=True)
    # A command doesn't wait for the imports of the others.
    wanted = argv[:1] if argv and argv[0] in _COMMANDS else _COMMANDS
    modules = {name: importlib.import_module(f"{__name__}.{name}") for name in wanted}
    for name, module in modules.items():
        doc = module.__doc__
        module.configure(commands.add_parser(name, help=doc, description=doc, allow_abbrev=False))
    arguments = parser.parse_args(argv)
    try:
        return int(modules[arguments.command].run(arguments))
    except CommandError as error:
        print(f"minitorch {arguments.command}: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
