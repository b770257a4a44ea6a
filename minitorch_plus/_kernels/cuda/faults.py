"""Bad indices that a GPU has met.

To raise at once, the host would have to wait for the GPU at every lookup. So a kernel clamps a
bad index and leaves a note in the GPU's memory, which is read when the host next waits anyway.
"""

from __future__ import annotations

from ..._core import Array
from ..._core.gpu import activate

_notes: dict[int, Array] = {}  # for each GPU: whether there was a fault, the index, and the size
_unread: set[int] = set()


def note_for(gpu: int) -> Array:
    """The note, for a kernel that may write to it."""
    if gpu not in _notes:
        _notes[gpu] = activate(gpu).zeros(3, "int64")
    _unread.add(gpu)
    return _notes[gpu]


def raise_pending(gpu: int) -> None:
    """Raises if a kernel has met a bad index since the last call. The GPU stays usable."""
    if gpu not in _unread:
        return
    _unread.discard(gpu)
    activate(gpu)
    happened, index, size = _notes[gpu].tolist()
    if happened:
        _notes[gpu].fill(0)
        raise RuntimeError(
            f"CUDA error: device-side assert triggered: index {index} is out of bounds for size "
            f"{size} in an earlier op on cuda:{gpu}, so results since then may be wrong. "
            "Set CUDA_LAUNCH_BLOCKING=1 to raise at that op."
        )


def synchronize(gpu: int) -> None:
    """Waits for all of a GPU's work, and raises if some of it failed."""
    activate(gpu).cuda.runtime.deviceSynchronize()
    raise_pending(gpu)
