"""Settings that each thread has for itself."""

from __future__ import annotations

import threading
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .._dispatch import Interpreter
    from .._transforms.backward_pass import BackwardPass
    from .device import device
    from .dtype import dtype


class ThreadState(threading.local):
    """A new thread starts from these values, whatever its parent had."""

    def __init__(self) -> None:
        self.grad_enabled = True
        self.inference = False
        self.transforming = False  # a functional transform is running, which takes any tensor
        self.exporting = False  # a model is being traced, on tensors that have no values
        self.interpreters: tuple[Interpreter, ...] = ()
        self.function_modes: tuple[Any, ...] = ()  # the innermost last
        self.subclasses_override = self.modes_override = True  # by `__torch_function__`
        self.autocast_dtypes: dict[str, dtype] = {}
        self.base_device: device | None = None
        self.current_gpu = 0
        self.default_devices: tuple[device, ...] = ()
        self.saved_tensor_hooks: tuple[Callable[[Any], Any], Callable[[Any], Any]] | None = None
        self.hooks_refusal: str | None = None  # why there may be no such hooks
        self.early_stop: bool | None = None  # overrides that argument of `checkpoint`
        self.draw_logs: tuple[dict[Any, bytes], ...] = ()  # of generators, before their first draw
        self.step_queue: Any = None  # gathers the steps of an optimizer on a GPU
        self.recorder: Any = None  # puts ops off, within compiled code
        self.backward_pass: BackwardPass | None = None


state = ThreadState()
