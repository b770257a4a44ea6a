"""Operators by name: ``ops.<namespace>.<name>``, and ``.<overload>`` after that."""

from typing import Any as _Any

from ._namespace import Namespace as _Namespace


def __getattr__(name: str) -> _Any:
    if name.startswith("__") or name in ("load_library", "import_module"):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}", name=name)
    return globals().setdefault(name, _Namespace(name))
