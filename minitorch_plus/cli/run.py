"""Run a script or module that was written for PyTorch, as python would."""

from __future__ import annotations

import argparse
import builtins
import io
import os
import pkgutil
import runpy
import sys
from importlib.machinery import SourceFileLoader
from types import ModuleType, TracebackType

from .. import compat
from .command_error import CommandError


def configure(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s [options] (script | -m module) [argument ...]"
    parser.add_argument("--nproc", type=int, metavar="N", help="run N ranks of a distributed job")
    parser.add_argument("-m", dest="module", nargs=argparse.REMAINDER, help="run a module")
    parser.add_argument("script", nargs=argparse.REMAINDER, help="a script, and its arguments")


def run(arguments: argparse.Namespace) -> int:
    is_module = arguments.module is not None
    argv = [*(arguments.module or ()), *arguments.script]
    if argv[:1] == ["--"]:
        del argv[0]
    if not argv:
        raise CommandError("name a script, or a module after -m")
    if not is_module and not os.path.exists(argv[0]):
        print(f"minitorch run: can't open file {argv[0]!r}: No such file", file=sys.stderr)
        return 2
    if arguments.nproc is not None:
        from .ranks import launch

        return launch(arguments.nproc, ["-m" if is_module else "--", *argv])
    compat.install()
    main = sys.modules["__main__"] = ModuleType("__main__")
    vars(main).update(__builtins__=builtins, __annotations__={})
    sys.argv = argv
    try:
        if is_module:
            _search_first(os.getcwd())
            _run_module(argv[0], set_argv=True)
        elif pkgutil.get_importer(argv[0]) is not None:  # a folder or a zip file
            _search_first(os.path.abspath(argv[0]), always=True)
            _run_module("__main__", set_argv=False)
        else:
            _search_first(os.path.dirname(os.path.realpath(argv[0])))
            _run_script(os.path.abspath(argv[0]), main)
    except SystemExit:
        raise
    except BaseException as error:
        _report(error)
        return 130 if isinstance(error, KeyboardInterrupt) else 1
    return 0


def _search_first(folder: str, always: bool = False) -> None:
    """Puts the program's folder where Python put the launcher's."""
    if not sys.flags.safe_path:
        sys.path[0] = folder
    elif always:
        sys.path.insert(0, folder)


def _run_module(name: str, set_argv: bool) -> None:
    # What `python -m` calls. The public `run_module` takes `__main__` away again on returning,
    # when threads and exit handlers may still need it.
    runpy._run_module_as_main(name, set_argv)  # type: ignore[attr-defined]


def _run_script(path: str, main: ModuleType) -> None:
    with io.open_code(path) as file:
        code = compile(file.read(), path, "exec", dont_inherit=True)
    vars(main).update(__file__=path, __cached__=None, __loader__=SourceFileLoader("__main__", path))
    exec(code, vars(main))


def _report(error: BaseException) -> None:
    """Shows an uncaught exception, from the program's first frame on."""
    trace: TracebackType | None = error.__traceback__
    while trace is not None and trace.tb_frame.f_globals.get("__name__") in (__name__, "runpy"):
        trace = trace.tb_next
    sys.excepthook(type(error), error.with_traceback(trace), trace)
