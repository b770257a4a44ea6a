"""Random draws that leave no trace in the default generator."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable, Iterator

from .._core import CPU
from .._core.device import DeviceLike, device, usable_device
from .._core.gpu import device_count
from .._ops.random.seeding import default_states, set_default_states


@contextlib.contextmanager
def fork_rng(
    devices: Iterable[DeviceLike] | None = None,
    enabled: bool = True,
    *,
    device_type: str | None = None,
) -> Iterator[None]:
    """A context that, on leaving, puts the default generators back where they were on entering.

    Args:
        devices: The GPUs whose draws are to be undone, besides the CPU's. By default, all.
        enabled: If False, the context does nothing.
        device_type: The kind of device that an index in ``devices`` means.

    Example:
        >>> with torch.random.fork_rng():
        ...     inside = torch.rand(2)
        >>> inside.tolist() == torch.rand(2).tolist()
        True
    """
    if not enabled:
        yield
        return
    chosen = [
        usable_device(device(device_type or "cuda", given) if isinstance(given, int) else given)
        for given in (range(device_count()) if devices is None else devices)
    ]
    saved = {at: state for at, state in default_states().items() if at is CPU or at in chosen}
    try:
        yield
    finally:
        set_default_states(saved)
