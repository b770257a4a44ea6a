"""Operators by name: ``ops.<namespace>.<name>``, and ``.<overload>`` after that."""

from typing import Any as _Any

from ._loading import load_library as load_library
from ._namespace import Namespace as _Namespace

# Any other name is a namespace. Tools probe modules for the first two; we lack the third.
_NO_NAMESPACES = "__", "pytest", "import_module"


def __getattr__(name: str) -> _Any:
    if name.startswith(_NO_NAMESPACES):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}", name=name)
    return globals().setdefault(name, _Namespace(name))
