"""The block in which tensors have tangents."""

from __future__ import annotations

from contextlib import ContextDecorator

from ._duals import enter_dual_level, exit_dual_level


class dual_level(ContextDecorator):
    """A context in which ops pass on tangents, all of which are dropped at its end.

    It belongs to its thread, and doesn't nest; ``func.jvp`` does.

    Example:
        >>> from minitorch_plus.autograd.forward_ad import make_dual, unpack_dual
        >>> with dual_level():
        ...     x = make_dual(torch.tensor(3.0), torch.tensor(1.0))
        ...     unpack_dual(x * x).tangent
        tensor(6.)
    """

    def __enter__(self) -> int:
        return enter_dual_level()

    def __exit__(self, *exception: object) -> None:
        exit_dual_level()
