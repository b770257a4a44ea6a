"""The record of what users were promised. To add new names: ``python tests/api_snapshot.py``."""

import argparse
import ast
import importlib
import inspect
import sys
from pathlib import Path

import public_api

from minitorch_plus import cli

FILE = Path(__file__).with_suffix(".txt")


def current(inherited=False):
    """Each public name and command-line flag, with its parameters if it has any."""
    found = {}
    for path, value in public_api.names().items():
        path = public_api.short(path)
        found[path] = public_api.signature(value)
        if inspect.isclass(value):
            for owner in reversed(value.__mro__) if inherited else [value]:
                for name, member in public_api.members(owner).items():
                    method = public_api.is_method(member)
                    found[f"{path}.{name}"] = public_api.signature(member, True) if method else ""
    for name in cli._COMMANDS:
        command = importlib.import_module(f"{cli.__name__}.{name}")
        command.configure(parser := argparse.ArgumentParser())
        found.update({f"minitorch {name} {flag}": "" for flag in parser._option_string_actions})
    return found


def recorded():
    lines = (line.partition("(") for line in FILE.read_text(encoding="utf-8").splitlines())
    return {name: bracket + rest for name, bracket, rest in lines}


def broken_promises(old, new):
    """A line for each name that has gone, or that refuses a call which it used to take."""
    gone = [f"{name} is gone" for name in old if name not in new]
    return gone + [
        f"{name}{old[name]} became {name}{new[name]}"
        for name in old
        if name in new and not still_accepts(old[name], new[name])
    ]


def still_accepts(old, new):
    """Whether each call that suits the old parameters means the same to the new ones."""
    if old in ("", new) or not new:
        return old in ("", new)
    if "*args" in old and "**kwargs" in old:  # it passed its arguments on, and named none
        return True
    if "**" not in new:  # the options that it took are now listed
        old = old.replace(", **options", "")
    before, after = (ast.parse(f"def f{text}: pass").body[0].args for text in (old, new))
    was, now = _defaults(before), _defaults(after)
    old_order, new_order = ([p.arg for p in a.posonlyargs + a.args] for a in (before, after))
    if len(new_order) < len(old_order) or (before.kwarg and not after.kwarg):
        return False
    if before.vararg and not (after.vararg and len(new_order) == len(old_order)):
        return False
    # Only a parameter that can't be given by name may be renamed.
    successors = {name: name for name in was} | dict(zip(old_order, new_order, strict=False))
    keywords = {p.arg for p in after.args + after.kwonlyargs}
    return (
        all(successors[p.arg] == p.arg in keywords for p in before.args + before.kwonlyargs)
        and all(was[name] in (None, now[successors[name]]) for name in was)
        and all(now[name] is not None for name in now.keys() - successors.values())
    )


def _defaults(arguments):
    """Each parameter's default as text, or None if it is required."""
    ordered = arguments.posonlyargs + arguments.args
    values = [None] * (len(ordered) - len(arguments.defaults)) + arguments.defaults
    pairs = zip(ordered + arguments.kwonlyargs, values + arguments.kw_defaults, strict=True)
    return {parameter.arg: value and ast.unparse(value) for parameter, value in pairs}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--unreleased", action="store_true", help="drop names never released")
    if not parser.parse_args().unreleased:
        if broken := broken_promises(recorded(), current(inherited=True)):
            sys.exit("\n".join([*broken, "If none of these was released, pass --unreleased."]))
    lines = sorted(f"{name}{parameters}\n" for name, parameters in current().items())
    FILE.write_text("".join(lines), encoding="utf-8")
    print(f"recorded {len(lines)} names in {FILE}")


if __name__ == "__main__":
    main()
