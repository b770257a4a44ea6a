"""The switch for all overrides."""

from .._core import state
from ._disable_subclasses import DisableTorchFunctionSubclass


class DisableTorchFunction(DisableTorchFunctionSubclass):
    """Inside this context, no ``__torch_function__`` is asked, not even a mode's."""

    def __enter__(self) -> None:
        super().__enter__()
        state.modes_override = False
