"""What the counter knows of the code that is running."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple


class Context(NamedTuple):
    """The calls and the backward step that a primitive runs in.

    Attributes:
        product: PyTorch's operator for the products of the outermost function that has one.
        derivative: The one for the products that the running node binds itself.
        paths: The modules in which that node was made.
        needs: Whether that node's input needs its gradient.
        counted: A function with a formula of its own is running.
    """

    product: str | None = None
    derivative: str | None = None
    paths: Sequence[str] = ()
    needs: Callable[[int], bool] = lambda index: True
    counted: bool = False
