"""Where in the package a name is defined."""

import ast
import functools
import inspect
from pathlib import Path

import minitorch_plus

ROOT = Path(minitorch_plus.__file__).parent


def place(value):
    """The file, inside the package, and the line that define a class or a function; or None."""
    value = inspect.unwrap(getattr(value, "func", value))
    if inspect.isfunction(value):
        file, line = value.__code__.co_filename, value.__code__.co_firstlineno
    elif inspect.isclass(value) or inspect.ismodule(value):
        file, line = getattr(inspect.getmodule(value), "__file__", ""), None
    else:
        return None
    if not Path(file).is_relative_to(ROOT):
        return None
    file = Path(file).relative_to(ROOT).as_posix()
    return file, line or lines_of(file).get(value.__name__, 1)


@functools.cache
def lines_of(file):
    """The line of each name that a file, or a class in it, defines."""

    def walk(body, prefix):
        for node in body:
            for target in getattr(node, "targets", [getattr(node, "target", node)]):
                if name := getattr(target, "name", getattr(target, "id", None)):
                    yield f"{prefix}{name}", node.lineno
            if isinstance(node, ast.ClassDef):
                yield from walk(node.body, f"{node.name}.")

    path = ROOT / file
    return dict(walk(ast.parse(path.read_bytes()).body, "")) if path.exists() else {}


def member_place(cls, name):
    """The place of a member of a class, which may be no more than an assignment."""
    if inspect.isfunction(member := getattr(cls, name)) and place(member):
        return place(member)
    file, line = place(cls)
    return file, lines_of(file).get(f"{cls.__name__}.{name}", line)
