"""The user's handle on one saved tensor."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ..wrapping import Tensor, is_tensor
from .node import Node
from .saved_tensors import Saved, pack, restore


class SavedTensor:
    """What ``grad_fn._raw_saved_self`` and the like give.

    Args:
        read: Gives what the node has saved, or None once that is freed.
        write: Puts something else in its place.
    """

    def __init__(
        self, node: Node, read: Callable[[], Saved | None], write: Callable[[Saved], None]
    ) -> None:
        self._node, self._read, self._write = node, read, write

    def register_hooks(
        self, pack_hook: Callable[[Tensor], Any], unpack_hook: Callable[[Any], Tensor]
    ) -> None:
        """``saved_tensors_hooks`` for this tensor alone. It is packed at once."""
        if not (callable(pack_hook) and callable(unpack_hook)):
            raise TypeError(f"hooks must be callable, not {pack_hook!r} and {unpack_hook!r}")
        if len((saved := self._read()) or ()) == 3:
            raise RuntimeError("the hooks of this saved tensor have already been set")
        if not is_tensor(value := restore(saved, self._node)):
            raise RuntimeError(f"register_hooks on a saved {value!r} is forbidden")
        self._write(pack(value, pack_hook, unpack_hook))
