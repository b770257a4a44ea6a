"""Stops recording."""

from ._fixed_mode import FixedMode


class no_grad(FixedMode):
    """A context or decorator in which this thread records no ops.

    Example:
        >>> x = torch.ones(1, requires_grad=True)
        >>> with torch.no_grad():
        ...     (x * 2).requires_grad
        False
    """

    _enabled = False
