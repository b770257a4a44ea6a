"""Bad indices that a GPU has met.

To raise at once, the host would have to wait for the GPU at every lookup. So a kernel clamps a
bad index and leaves a note in the GPU's memory, which is read when the host next waits anyway.
"""

from __future__ import annotations

from typing import Any

from ..._core import Array
from ..._core.gpu import activate, memory

_notes: dict[int, Any] = {}  # for each GPU: whether there was a fault, the index, and the size
_unread: dict[int, set[Any]] = {}  # for each GPU, the streams that may have written to it since


def note_for(gpu: int) -> Array:
    """The note, for a kernel that may write to it."""
    cupy = memory().cupy
    if gpu not in _notes:
        _notes[gpu] = activate(gpu).asarray([0, 0, 0], "int64", blocking=True)
    _unread.setdefault(gpu, set()).add(cupy.cuda.get_current_stream(gpu))
    return _notes[gpu]


def raise_pending(gpu: int, stream: Any = None) -> None:
    """Raises if a kernel has met a bad index since the last call. The GPU stays usable.

    It waits for a stream of CuPy's, by default the current one.
    """
    if not _unread.get(gpu):
        return
    cuda = activate(gpu).cuda
    stream = stream or cuda.get_current_stream()
    _unread[gpu] = {other for other in tuple(_unread[gpu]) if other != stream and not other.done}
    happened, index, size = _notes[gpu].get(stream).tolist()
    if happened:
        _notes[gpu].fill(0)
        cuda.get_current_stream().synchronize()
        raise RuntimeError(
            f"CUDA error: device-side assert triggered: index {index} is out of bounds for size "
            f"{size} in an earlier op on cuda:{gpu}, so results since then may be wrong. "
            "Set CUDA_LAUNCH_BLOCKING=1 to raise at that op."
        )


def synchronize(gpu: int) -> None:
    """Waits for all of a GPU's work, and raises if some of it failed."""
    activate(gpu).cuda.runtime.deviceSynchronize()
    raise_pending(gpu)
