"""Finds what is public, for the API reference and for the snapshot of promised names.

A name is public if it is in the ``__all__``, or among the lazy names, of a module with no
underscore at the start of any part of its path. So are the members of such a class that don't
start with one.
"""

import contextlib
import enum
import functools
import importlib
import inspect
import operator
import pkgutil

import minitorch_plus

PACKAGE = minitorch_plus.__name__


def short(path):
    """A dotted path without the package's name."""
    return path.removeprefix(PACKAGE).lstrip(".")


def exports(module):
    """The public classes, functions and constants of a module, by name."""
    listed = dir(module) if "__dir__" in vars(module) else getattr(module, "__all__", ())
    values = {name: getattr(module, name) for name in listed if name[0] != "_"}
    return {name: value for name, value in values.items() if not inspect.ismodule(value)}


@functools.cache
def namespaces():
    """The public modules by path, but for those that only repeat what a parent exports."""
    found = {}

    def visit(module, above, listed):
        own = exports(module)
        if own and (listed or not own.keys() <= above):
            found[module.__name__] = module
        shown = dir(module) if "__dir__" in vars(module) else None
        for child in pkgutil.iter_modules(getattr(module, "__path__", [])):
            if child.name[0] != "_" and (shown is None or child.name in shown):
                inner = importlib.import_module(f"{module.__name__}.{child.name}")
                named = child.name in getattr(module, "__all__", ()) and child.name not in own
                at_top = module is minitorch_plus
                visit(inner, set() if at_top else above | own.keys(), named or at_top)

    visit(minitorch_plus, set(), True)
    return found


@functools.cache
def names():
    """Every public class, function and constant, by its full path."""
    return {
        f"{path}.{name}": value
        for path, module in namespaces().items()
        for name, value in exports(module).items()
    }


@functools.cache
def class_paths():
    """The shortest public path of each class."""
    longest_first = sorted(names().items(), key=lambda item: -item[0].count("."))
    return {value: path for path, value in longest_first if inspect.isclass(value)}


def resolve(name, near):
    """What a name in the docstring of ``near`` stands for, or None. Its neighbours come first."""
    home = getattr(near, "__module__", None) or PACKAGE
    while home:
        with contextlib.suppress(AttributeError, KeyError):
            return operator.attrgetter(name)(namespaces()[home])
        home = home.rpartition(".")[0]
    return None


def is_ours(value):
    return getattr(value, "__module__", "").startswith(PACKAGE)


def is_function(value):
    return inspect.isroutine(value) or isinstance(value, functools.partial)


def members(cls):
    """A class's public attributes, but for those that it inherits from a public class."""
    inherited = {b for base in cls.__mro__[1:] if base in class_paths() for b in base.__mro__}
    owners = {name: owner for owner in reversed(cls.__mro__) for name in vars(owner)}
    return {
        name: vars(owner)[name]
        for name, owner in sorted(owners.items())
        if name[0] != "_" and is_ours(owner) and owner not in inherited
    }


def is_method(member):
    return inspect.isfunction(member) or isinstance(member, classmethod | staticmethod)


def parameters(value, bound=False):
    """The parameters of a function or a constructor, or None if it is neither."""
    if inspect.isclass(value):
        return None if issubclass(value, enum.Enum) else parameters(_constructor(value), True)
    if isinstance(value, classmethod | staticmethod):
        value, bound = value.__func__, isinstance(value, classmethod)
    if not is_function(value):
        return None
    found = list(inspect.signature(value).parameters.values())
    if bound and found and found[0].kind is not inspect.Parameter.VAR_POSITIONAL:
        del found[0]
    return found


def signature(value, bound=False):
    """Those parameters as source text, or "" if there are none."""
    found = parameters(value, bound)
    return "" if found is None else str(inspect.Signature(list(map(_plain, found))))


def _constructor(cls):
    for owner in filter(is_ours, cls.__mro__):
        for name in ("__init__", "__new__"):
            if name in vars(owner) and inspect.isfunction(getattr(owner, name)):
                return getattr(owner, name)
    return None


class _Source(str):
    __repr__ = str.__str__


def _plain(parameter):
    default = parameter.default
    if default is not parameter.empty:
        default = _Source(_source(default))
    return parameter.replace(annotation=parameter.empty, default=default)


def _source(default):
    if isinstance(default, enum.Enum):
        return f"{type(default).__name__}.{default.name}"
    if inspect.isroutine(default) or inspect.isclass(default):
        return default.__name__ if default.__name__.isidentifier() else "..."
    return "..." if "<" in repr(default) else repr(default)
