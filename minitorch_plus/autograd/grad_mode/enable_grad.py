"""Resumes recording."""

from ._fixed_mode import FixedMode


class enable_grad(FixedMode):
    """A context or decorator in which this thread records ops, even inside ``no_grad``."""

    _enabled = True
