"""Finds the description of each parameter, so that one which many names share is written once.

The nearest counts. That is the name's own ``Args``; then those of a class's constructors and bases;
then those of any name that it says its arguments are "those of"; and last the ``Shared parameters``
of its file and of the packages around that.
"""

import functools
import inspect
import re
import sys

import public_api

from minitorch_plus.nn import Module

_SECTION = re.compile(r"^(?:Args|Shared parameters):\n((?:    .*\n?)+)", re.MULTILINE)
_ENTRY = re.compile(r"^    (\S[^:]*): (.*(?:\n        .*)*)", re.MULTILINE)
_BORROWED = re.compile(r"those\s+of\s+``([\w.]+)``")
_LATER_SECTION = re.compile(r"^(?:Attributes|Returns|Raises|Examples?):$|\Z", re.MULTILINE)


def parameters(value, bound=False):
    """The names of the parameters, in order and with their stars, and whether each is required."""
    found = [] if takes_nothing(value) else public_api.parameters(value, bound) or []
    stars = {inspect.Parameter.VAR_POSITIONAL: "*", inspect.Parameter.VAR_KEYWORD: "**"}
    return {stars.get(p.kind, "") + p.name: p.default is p.empty for p in found}


def takes_nothing(value):
    """Whether this is a layer with the constructor of ``Module``, which refuses any argument."""
    return inspect.isclass(value) and value.__init__ is Module.__init__


def descriptions(value, shared=True):
    """All the descriptions that apply to a class or a function, by the parameter's name."""
    return (_shared(value) if shared else {}) | _borrowed(value)


def undescribed(value, bound=False):
    """The parameters for which nothing has a description."""
    return [name for name in parameters(value, bound) if name not in descriptions(value)]


def completed(value, bound=False, shared=True):
    """The docstring, with every description that applies under its ``Args``."""
    doc, known = inspect.getdoc(value) or "", descriptions(value, shared)
    names, own = parameters(value, bound), _entries(doc)
    # Where the summary does the explaining, it needs no help with the operands.
    whole = names.keys() <= known.keys()
    shown = [name for name in names if name in known and (whole or name in own or not names[name])]
    if any(name.startswith("**") for name in names):  # which may stand for those that it lists
        shown += [name for name in own if name not in names]
    alike = {}
    for name in shown:
        alike.setdefault(known[name], []).append(name)
    lines = "".join(f"    {', '.join(group)}: {text}\n" for text, group in alike.items())
    doc = _SECTION.sub("", doc)
    at = _LATER_SECTION.search(doc).start()
    return f"{doc[:at]}\n\nArgs:\n{lines}\n{doc[at:]}" if lines else doc


def _entries(doc):
    return {
        name: " ".join(text.split())
        for section in _SECTION.findall(inspect.cleandoc(doc or ""))
        for names, text in _ENTRY.findall(section)
        for name in names.split(", ")
    }


@functools.cache
def _borrowed(value):
    docs = [value.__doc__]
    for base in filter(public_api.is_ours, getattr(value, "__mro__", ())):
        docs += [base.__doc__, "__init__" in vars(base) and base.__init__.__doc__]
    found = {}
    for doc in filter(None, docs):
        found = _entries(doc) | found
    for name in _BORROWED.findall(value.__doc__ or ""):
        if (lender := public_api.resolve(name, near=value)) not in (None, value):
            found = _borrowed(lender) | found
    return found


def _shared(value):
    parts, found = inspect.unwrap(value).__module__.split("."), {}
    for depth in range(1, len(parts) + 1):
        found |= _entries(getattr(sys.modules.get(".".join(parts[:depth])), "__doc__", None))
    return found
