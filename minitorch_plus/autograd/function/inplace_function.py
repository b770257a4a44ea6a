"""An old base of custom functions."""

from .function import Function


class InplaceFunction(Function):
    """An old name for ``Function``, any of which may work in place by ``mark_dirty``."""
