"""The switch for arguments' overrides."""

from .._core import state


class DisableTorchFunctionSubclass:
    """Inside this context, no argument's ``__torch_function__`` is asked. Modes still are."""

    def __enter__(self) -> None:
        self._outer = state.subclasses_override, state.modes_override
        state.subclasses_override = False

    def __exit__(self, *exception: object) -> None:
        state.subclasses_override, state.modes_override = self._outer
