"""The text of the API reference: a table for each namespace, and a page for each entry."""

import functools
import inspect
import re
import textwrap
from collections import defaultdict

import public_api
import reference_code
from example_plot import has_plot
from public_api import PACKAGE, is_function, is_method, short, signature
from reference_families import FAMILIES, family_of
from reference_parameters import completed, parameters, takes_nothing
from reference_places import place as place_of
from source_pages import link
from sphinx.ext.napoleon import Config, GoogleDocstring

from minitorch_plus import Tensor
from minitorch_plus._dispatch import Fused, ViewPrimitive

TENSOR = f"{PACKAGE}.Tensor"
LONGEST_UNGROUPED = 60
_ENTRY = "api/functions/"  # how deep the page of a name lies
_STYLE = Config(
    napoleon_use_ivar=True,
    napoleon_use_param=False,
    napoleon_use_rtype=False,
    napoleon_custom_sections=[("Shared parameters", "params_style")],
)
_LITERAL = re.compile(r"``([A-Za-z][\w.]+)``")


def pages():
    """The reST of each page, by its name under ``api/``."""
    tables = {path: public_api.exports(module) for path, module in public_api.namespaces().items()}
    tables = {PACKAGE: tables.pop(PACKAGE), TENSOR: public_api.members(Tensor), **tables}
    paths = defaultdict(list)  # an object with several names has one page
    for table, entries in tables.items():
        for name, value in entries.items():
            if (inspect.isclass(value) or is_function(value)) and not _overwrites(table, name):
                paths[inspect.unwrap(value)].append(f"{table}.{name}")
    links = {}
    for value, aliases in paths.items():
        aliases.sort(key=lambda path: _preference(path, value))
        # Two folders, since some file systems can't tell `Tensor` from `tensor`.
        page = f"{'classes' if inspect.isclass(value) else 'functions'}/{short(aliases[0])}"
        links.update(dict.fromkeys(aliases, page))
    homes = {value: aliases[0] for value, aliases in paths.items()}
    result = {links[aliases[0]]: _entry(value, homes, *aliases) for value, aliases in paths.items()}
    result["index"] = _index(tables)
    return result | {table: _table(table, tables[table], links) for table in tables}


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


def _rst(doc):
    return f"{GoogleDocstring(doc or '', _STYLE)}\n\n"


def _body(value, homes, bound=False, shared=True):
    """A docstring with all its parameters, in which the names of other pages are links."""
    family, own = inspect.getmodule(value), parameters(value, bound)

    def linked(literal):
        name = literal[1]
        other = None if name in own else public_api.resolve(name, near=value)
        if not callable(other) or (other := inspect.unwrap(other)) not in homes or other is value:
            return literal[0]
        # A plain word such as `mean` may well be something else, unless it is defined nearby.
        nearby = inspect.getmodule(other).__package__ == getattr(family, "__package__", None)
        is_name = nearby or not name.isalpha() or not name.islower()
        return _reference(homes[other], name) if is_name else literal[0]

    return _rst(_LITERAL.sub(linked, completed(value, bound, shared)))


def _reference(path, name=None):
    return f":py:obj:`{name or short(path)} <{path}>`"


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
        + _whereabouts([_defined_in(owners[PACKAGE], "api/")])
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
        text += _rst(inspect.getdoc(public_api.namespaces()[table]))
    text += _whereabouts([_defined_in(public_api.namespaces().get(table, Tensor), "api/")])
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


def _entry(value, homes, path, *aliases):
    """These pages are orphans: furo's sidebar takes time quadratic in the pages that it lists."""
    table = path.rpartition(".")[0]
    if inspect.isclass(value):
        kind, shown = "class", "()" if takes_nothing(value) else signature(value)
        body = _body(value, homes) + _plot(value, homes) + _members(value, homes)
    else:
        kind, shown = "method" if table == TENSOR else "function", signature(value, table == TENSOR)
        body = _body(value, homes, bound=table == TENSOR) + _plot(value, homes)
    methods = [p.rpartition(".")[2] for p in (path, *aliases) if p.startswith(f"{TENSOR}.")]
    notes = [f"In :doc:`../{table}`."]
    if aliases:
        notes.append(f"Also called {', '.join(f'``{short(alias)}``' for alias in aliases)}.")
    if methods and hasattr(Tensor, f"{methods[0]}_"):
        notes.append(f"``Tensor.{methods[0]}_`` works in place.")
    if layers := [_reference(homes[layer]) for layer in reference_code.layers_of(value)]:
        notes.append(f"As a layer: {', '.join(layers)}.")
    if called := [_reference(homes[op]) for op in reference_code.ops_called(value) if op in homes]:
        notes.append(f"It calls {', '.join(called)}.")
    notes.append(_defined_in(value, _ENTRY) or _defined_in(public_api.namespaces()[table], _ENTRY))
    return (
        f":orphan:\n\n{_heading(short(path), '=')}{_whereabouts(notes)}"
        f".. py:{kind}:: {path}{shown}\n\n{_indented(body)}{_primitives(value)}"
    )


def _whereabouts(notes):
    return f".. rst-class:: whereabouts\n\n{' '.join(notes)}\n\n"


def _defined_in(value, page):
    place = place_of(value)
    return place and f"Source: {link(place[0], place, page)}."


def _plot(value, homes):
    """An activation function borrows the plot of its layer."""
    drawn = next(filter(has_plot, [value, *reference_code.layers_of(value)]), None)
    return f".. example-plot:: {short(homes[drawn])}\n\n" if drawn else ""


def _members(cls, homes):
    if cls is Tensor:
        return f"Its methods and attributes are listed in :doc:`../{TENSOR}`.\n\n"
    known, text = public_api.class_paths(), ""
    if base := next((known[base] for base in cls.__mro__[1:] if base in known), None):
        text += f"It inherits from :class:`~{base}`.\n\n"
    for name, member in public_api.members(cls).items():
        # An override that says nothing new is described where it was first defined.
        if is_method(member) and (function := getattr(member, "__func__", member)).__doc__:
            text += f".. py:method:: {name}{signature(member, bound=True)}\n\n"
            bound = not isinstance(member, staticmethod)
            text += _indented(_body(function, homes, bound, shared=False))
            if function.__module__ != cls.__module__ and (source := _defined_in(function, _ENTRY)):
                text += _indented(_whereabouts([source]))
        elif inspect.isdatadescriptor(member) and member.__doc__ and not hasattr(cls, "_fields"):
            text += f".. py:attribute:: {name}\n\n{_indented(_rst(inspect.getdoc(member)))}"
    return text


def _primitives(value):
    """A table of the primitives behind an op, with the derivative and the kernels of each."""
    rows = [_primitive_row(primitive) for primitive in reference_code.primitives(value)]
    rows = [("Primitive", "Derivative", "Kernel"), *rows] if rows else []
    cells = "".join("   * - " + "\n     - ".join(row) + "\n" for row in rows)
    options = "   :class: primitives\n   :header-rows: 1\n"
    return cells and f".. rubric:: How it is computed\n\n.. list-table::\n{options}\n{cells}\n"


@functools.cache
def _primitive_row(primitive):
    def links(places):
        return [link(name, place, _ENTRY) for name, place in places.items()]

    derivative = links(reference_code.rule(primitive, "vjp")) if primitive.differentiable else []
    if issubclass(primitive, Fused):
        derivative = links(reference_code.rule(primitive, "decompose"))
    kernels = links(reference_code.rule(primitive, "kernel"))[-1:]
    for kernel in reference_code.kernels(primitive):
        tuned = ", ".join(links(reference_code.twins(kernel)))
        name = link(kernel.__name__, place_of(kernel), _ENTRY)
        kernels.append(f"{name} ({tuned})" if tuned else name)
    if issubclass(primitive, ViewPrimitive):
        kernels = ["none: it is a view"]
    name = link(primitive.__name__, place_of(primitive), _ENTRY)
    return name, ", ".join(derivative) or "none", ", ".join(kernels) or "none"
