"""Every public name is documented, visible to tools, and stays as it was promised."""

import ast
import inspect
from pathlib import Path

import api_snapshot
import public_api
import pytest

import minitorch_plus


def test_nothing_that_was_promised_has_gone_or_changed():
    now = api_snapshot.current(inherited=True)
    assert api_snapshot.broken_promises(api_snapshot.recorded(), now) == []


@pytest.mark.parametrize(
    ("old", "new", "compatible"),
    [
        ("(a, b=1)", "(a, b=1, c=2, *, d=3)", True),
        ("(a, b)", "(a, b=1)", True),
        ("(a, *, b=1)", "(a, b=1)", True),
        ("(a, /)", "(x)", True),
        ("(*a, b=1)", "(*sizes, c=2, b=1)", True),
        ("", "(a)", True),
        ("(a)", "", False),
        ("(a)", "(x)", False),
        ("(a)", "(a, /)", False),
        ("(a)", "(a, b)", False),
        ("(a)", "(a, *, b)", False),
        ("(a, b)", "(b, a)", False),
        ("(a, b=1)", "(a)", False),
        ("(a, b=1)", "(a, b)", False),
        ("(a, b=1)", "(a, b=2)", False),
        ("(a, b=1)", "(a, *, b=1)", False),
        ("(a, b=1)", "(a, c=0, b=1)", False),
        ("(a, *, b=None)", "(a)", False),
        ("(*a)", "(a=1)", False),
        ("(*a)", "(b=1, *a)", False),
        ("(**a)", "(b=1)", False),
    ],
)
def test_the_snapshot_tells_additions_from_breaks(old, new, compatible):
    broken = api_snapshot.broken_promises({"f": old}, {"f": new, "added": "()"})
    assert (not broken) == compatible


def test_the_snapshot_notices_a_missing_name():
    assert api_snapshot.broken_promises({"f": "()"}, {}) == ["f is gone"]


def test_every_public_name_has_a_docstring():
    missing = [path for path, module in public_api.namespaces().items() if not module.__doc__]
    for path, value in public_api.names().items():
        if (inspect.isclass(value) or public_api.is_function(value)) and not value.__doc__:
            missing.append(path)
        for name, member in public_api.members(value).items() if inspect.isclass(value) else ():
            if public_api.is_method(member) or isinstance(member, property):
                versions = (getattr(owner, name) for owner in value.__mro__ if name in vars(owner))
                if not any(version.__doc__ for version in versions):
                    missing.append(f"{path}.{name}")
    assert missing == []


def test_every_public_class_and_function_has_a_page(monkeypatch):
    monkeypatch.setattr("reference_code.primitives", lambda value: [])  # which takes seconds
    pages = pytest.importorskip("reference_pages").pages()
    missing = []
    for path, value in public_api.names().items():
        table, _, name = path.rpartition(".")
        if inspect.isclass(value) or public_api.is_function(value):
            page = pages[table].partition(f":doc:`{name} <")[2].partition(">")[0]
            if public_api.short(path) not in pages.get(page, ""):
                missing.append(path)
        elif f"``{name}``" not in pages[table]:
            missing.append(path)
    assert missing == []
    assert [name for name, text in pages.items() if "/source/" not in text] == []
    assert len({name.lower() for name in pages}) == len(pages)


def test_no_namespace_exports_a_name_from_another_library():
    borrowed = [
        path
        for path, value in public_api.names().items()
        if getattr(value, "__module__", "").partition(".")[0] in ("typing", "numpy", "collections")
        and getattr(value, "__name__", None) == path.rpartition(".")[2]
    ]
    assert borrowed == []


def test_a_star_import_gives_the_public_names_and_no_others():
    imported = {}
    exec("from minitorch_plus import *", imported)
    assert imported.keys() - {"__builtins__"} <= public_api.exports(minitorch_plus).keys()
    assert {"Tensor", "zeros", "no_grad", "float32"} <= imported.keys()


def test_dir_shows_lazy_namespaces_and_hides_internals():
    assert {"nn", "optim", "linalg", "zeros", "__version__"} <= set(dir(minitorch_plus))
    assert {"core", "engine", "kernels"}.isdisjoint(dir(minitorch_plus))
    leaks = [
        f"{path}.{name}"
        for path, module in public_api.namespaces().items()
        for name in set(dir(module)).difference(public_api.exports(module))
        if name[0] != "_" and getattr(getattr(module, name), "__name__", None) != f"{path}.{name}"
    ]
    assert leaks == []


@pytest.mark.parametrize("package", [minitorch_plus, minitorch_plus.utils])
def test_type_checkers_are_told_of_each_lazy_namespace(package):
    source = ast.parse(Path(package.__file__).read_text(encoding="utf-8"))
    imported = {node.asname for node in ast.walk(source) if isinstance(node, ast.alias)}
    lazy = {name for name in dir(package) if name[0] != "_" and name not in package.__all__}
    assert lazy - imported == set()


def test_the_manual_names_every_flag():
    page = (Path(__file__).parents[1] / "docs/command_line.rst").read_text(encoding="utf-8")
    flags = {name.split()[2] for name in api_snapshot.current() if name.startswith("minitorch ")}
    assert [flag for flag in flags - {"-h"} if flag not in page] == []
