"""What a function's result depends on besides its arguments."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from ..._core import state
from ..._ops.random.seeding import default_states, set_default_states


class Surroundings:
    """The random state, the default device and modes such as autocast, as they are now."""

    def __init__(self, preserve_rng_state: bool) -> None:
        self.rng_state = default_states() if preserve_rng_state else None
        self.interpreters = tuple(i for i in state.interpreters if i.changes_results)
        self.default_devices = state.default_devices

    @contextmanager
    def restored(self) -> Iterator[None]:
        """Brings them back for a block, in which ops are recorded."""
        outer = state.interpreters, state.default_devices, state.grad_enabled
        observers = tuple(i for i in state.interpreters if not i.changes_results)
        rng_state = default_states()
        state.interpreters, state.default_devices = (
            observers + self.interpreters,
            self.default_devices,
        )
        state.grad_enabled = True
        try:
            if self.rng_state is not None:
                set_default_states(self.rng_state)
            yield
        finally:
            state.interpreters, state.default_devices, state.grad_enabled = outer
            if self.rng_state is not None:
                set_default_states(rng_state)
