"""The text of the API reference: a table for each namespace, and a page for each entry."""

import inspect
import re
import textwrap
from collections import defaultdict
from pathlib import Path

import public_api
from public_api import PACKAGE, is_function, is_method, short, signature
from reference_families import FAMILIES, family_of
from sphinx.ext.napoleon import Config, GoogleDocstring

from minitorch_plus import Tensor

TENSOR = f"{PACKAGE}.Tensor"
LONGEST_UNGROUPED = 60
_STYLE = Config(napoleon_use_ivar=True, napoleon_use_rtype=False)


def pages():
    """The reST of each page, by its name under ``api/``."""
    tables = {path: public_api.exports(module) for path, module in public_api.namespaces().items()}
    tables = {PACKAGE: tables.pop(PACKAGE), TENSOR: public_api.members(Tensor), **tables}
    paths = defaultdict(list)  # an object with several names has one page
    for table, entries in tables.items():
        for name, value in entries.items():
            if (inspect.isclass(value) or is_function(value)) and not _overwrites(table, name):
                paths[inspect.unwrap(value)].append(f"{table}.{name}")
    result, links = {"index": _index(tables)}, {}
    for value, aliases in paths.items():
        aliases.sort(key=lambda path: _preference(path, value))
        # Two folders, since some file systems can't tell `Tensor` from `tensor`.
        page = f"{'classes' if inspect.isclass(value) else 'functions'}/{short(aliases[0])}"
        result[page] = _entry(value, *aliases)
        links.update(dict.fromkeys(aliases, page))
    return result | {table: _table(table, entries, links) for table, entries in tables.items()}


def _overwrites(table, name):
    """Whether this is the in-place form of a method, whose page it then shares."""
    doc = table == TENSOR and hasattr(Tensor, name[:-1]) and getattr(Tensor, name).__doc__
    return (
        name.endswith("_") and bool(doc) and ("`` in place" in doc or "but overwrites its" in doc)
    )


def _preference(path, value):
    is_alias = path.rpartition(".")[2] != getattr(value, "__name__", None)
    return is_alias, path.startswith(f"{TENSOR}."), path.count(".")


def _heading(text, line):
    text = text.replace("_", r"\_")
    return f"{text}\n{line * len(text)}\n\n"


def _indented(text):
    return textwrap.indent(text, "   ")


def _body(value):
    return f"{GoogleDocstring(inspect.getdoc(value) or '', _STYLE)}\n\n"


def _summary(value):
    """The first sentence of a docstring."""
    paragraph = " ".join((inspect.getdoc(value) or "").partition("\n\n")[0].split())
    for end in re.finditer(r"\. (?=[A-Z`])", paragraph):
        sentence = paragraph[: end.start() + 1]
        if sentence.count("``") % 2 == sentence.count("`") % 2 == 0:
            return sentence
    return paragraph.removesuffix("::")


def _rows(rows):
    cells = "".join(f"   * - {name}\n     - {summary}\n" for name, summary in rows)
    return f".. list-table::\n   :class: entries\n\n{cells}\n"


def _index(tables):
    owners = {TENSOR: Tensor, **public_api.namespaces()}
    return (
        _heading("API reference", "=")
        + "Every public name, by namespace. The examples assume these imports::\n\n"
        + f"   import {PACKAGE} as torch\n   import {PACKAGE}.nn.functional as F\n"
        + f"   from {PACKAGE} import nn\n\n"
        + _rows((f":doc:`{path}`", _summary(owners[path])) for path in tables)
        + _toctree([path for path in tables if _parent(path) is None], "hidden:")
    )


def _table(table, entries, links):
    text = _heading(short(table) or PACKAGE, "=")
    if table == TENSOR:
        text += f"The methods and attributes of a :class:`~{TENSOR}`.\n\n"
    else:
        text += _body(public_api.namespaces()[table])
    if inner := [path for path in public_api.namespaces() if _parent(path) == table]:
        text += _toctree(inner, "maxdepth: 1")
    groups = defaultdict(list)
    for name, value in sorted(entries.items(), key=lambda item: item[0].lower()):
        if page := links.get(f"{table}.{name[:-1] if _overwrites(table, name) else name}"):
            group = "Classes" if inspect.isclass(value) else "Functions"
            group = family_of(value) if len(entries) > LONGEST_UNGROUPED else group
            groups[group].append((f":doc:`{name} <{page}>`", _summary(value)))
        elif table == TENSOR:
            summary = _summary(value) if inspect.isdatadescriptor(value) else f"Always {value}."
            groups["Attributes"].append((f"``{name}``", summary))
        else:
            groups["Constants"].append(name)
    order = ["Attributes", *FAMILIES, "Classes", "Functions", "Other", "Constants"]
    for group in sorted(groups, key=order.index):
        text += _heading(group, "-")
        rows = groups[group]
        text += ", ".join(f"``{n}``" for n in rows) + "\n" if group == "Constants" else _rows(rows)
    return text


def _parent(table):
    """The namespace, other than the package itself, under which the sidebar lists this one."""
    while (table := table.rpartition(".")[0]) not in ("", PACKAGE):
        if table in public_api.namespaces():
            return table
    return None


def _toctree(paths, option):
    return f".. toctree::\n   :{option}\n\n" + "".join(f"   {path}\n" for path in paths) + "\n"


def _entry(value, path, *aliases):
    """These pages are orphans: furo's sidebar takes time quadratic in the pages that it lists."""
    table = path.rpartition(".")[0]
    if inspect.isclass(value):
        kind, parameters, body = "class", signature(value), _class_body(value)
    else:
        kind = "method" if table == TENSOR else "function"
        parameters, body = signature(value, bound=table == TENSOR), _body(value)
    methods = [p.rpartition(".")[2] for p in (path, *aliases) if p.startswith(f"{TENSOR}.")]
    notes = [f"In :doc:`../{table}`."]
    if aliases:
        notes.append(f"Also called {', '.join(f'``{short(alias)}``' for alias in aliases)}.")
    if methods and hasattr(Tensor, f"{methods[0]}_"):
        notes.append(f"``Tensor.{methods[0]}_`` works in place.")
    if source := _source_file(value):
        notes.append(f"Defined in ``{source}``.")
    return (
        f":orphan:\n\n{_heading(short(path), '=')}.. py:{kind}:: {path}{parameters}\n\n"
        f"{_indented(body)}.. rst-class:: whereabouts\n\n{' '.join(notes)}\n"
    )


def _source_file(value):
    if public_api.is_ours(value):
        root = Path(public_api.minitorch_plus.__file__).parents[1]
        return Path(inspect.getmodule(value).__file__).relative_to(root).as_posix()
    return None


def _class_body(cls):
    text = _body(cls)
    if cls is Tensor:
        return f"{text}Its methods and attributes are listed in :doc:`../{TENSOR}`.\n\n"
    known = public_api.class_paths()
    if base := next((known[base] for base in cls.__mro__[1:] if base in known), None):
        text += f"It inherits from :class:`~{base}`.\n\n"
    for name, member in public_api.members(cls).items():
        # An override that says nothing new is described where it was first defined.
        if is_method(member) and (function := getattr(member, "__func__", member)).__doc__:
            text += f".. py:method:: {name}{signature(member, bound=True)}\n\n"
            text += _indented(_body(function))
        elif inspect.isdatadescriptor(member) and member.__doc__ and not hasattr(cls, "_fields"):
            text += f".. py:attribute:: {name}\n\n{_indented(_body(member))}"
    return text
