"""One line of an explanation."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple


class Entry(NamedTuple):
    """A kernel that ran.

    Attributes:
        kind: ``"fused"`` for generated code, ``"tuned"`` for a product or an indexing loop, and
            ``"eager"`` for an op that ran by itself.
        ops: The primitives whose work it did.
        shape: The dimensions of its loops, or of its result.
        reads: The names of buffers. Within a stretch, ``in`` is what it was given, ``out`` is
            what is still held at its end, and ``tmp`` passes between its kernels.
        writes: Likewise.
        stretch: The number of the call of native code that ran it; None if it ran eagerly.
        formula: A fused kernel's steps.
        reason: Why an op ran eagerly.
        bands: How its rows were cut, if it ran in a chain with its neighbours.
    """

    kind: str
    ops: Sequence[str]
    shape: Sequence[int] = ()
    reads: Sequence[str] = ()
    writes: Sequence[str] = ()
    stretch: int | None = None
    formula: str = ""
    reason: str = ""
    bands: str = ""
    source: Any = None

    def __str__(self) -> str:
        head = f"{self.kind:8}{', '.join(self.ops)}"
        if self.stretch is None:
            return f"{head}, since {self.reason}"
        flow = f"{' '.join(self.reads)} -> {' '.join(self.writes)}".strip()
        return f"{head} over {list(self.shape)}{self.bands and ', in '}{self.bands}: {flow}"
