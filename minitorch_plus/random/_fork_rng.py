"""Random draws that leave no trace in the default generator."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable, Iterator

from .._ops.random.seeding import get_rng_state, set_rng_state
from ..core.device import DeviceLike, device, usable_device


@contextlib.contextmanager
def fork_rng(
    devices: Iterable[DeviceLike] | None = None,
    enabled: bool = True,
    *,
    device_type: str | None = None,
) -> Iterator[None]:
    """A context that, on leaving, puts the default generator back where it was on entering.

    Args:
        devices: The devices whose draws are to be undone. All draw from the one default
            generator, so they are only checked to exist.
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
    for given in devices or ():
        usable_device(device(device_type or "cuda", given) if isinstance(given, int) else given)
    saved = get_rng_state()
    try:
        yield
    finally:
        set_rng_state(saved)
