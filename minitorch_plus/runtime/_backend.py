"""The entry to the runtime."""

from __future__ import annotations

import inspect
import operator
import uuid
import weakref
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, Self, TypeVar

from .. import __version__, get_num_threads, load
from .._core.device import DeviceLike, usable_device
from .._kernels.dispatch import why_untuned
from ..nn import Module
from ..serialization._model_files import load_model
from ._awaitable_ops import AwaitableOps
from ._backend_state import BackendState
from ._cancellation import uncancellable
from ._claims import claimed
from ._lane import Lane
from ._model import Model
from ._request import Request
from ._scheduler import Scheduler
from ._state_error import StateError
from ._trainable_model import TrainableModel
from ._training_config import TrainingConfig

Result = TypeVar("Result")


class Backend(AwaitableOps):
    """Runs tensor work on threads of its own, for the tasks of one event loop.

    Args:
        workers: How many requests may run at once. Those of one module always take turns.
        max_queue: How many may be unfinished. One more raises ``QueueFullError``.

    Attributes:
        id: A string that no other backend has.
        version: The library's.

    Example:
        >>> import asyncio
        >>> async def main():
        ...     async with torch.runtime.Backend() as backend:
        ...         return await backend.add(await backend.ones(2), 1)
        >>> asyncio.run(main())
        tensor([2., 2.])
    """

    version = __version__
    supports_training = True
    supports_async_inference = True

    def __init__(self, *, workers: int = 4, max_queue: int = 4096) -> None:
        self.id = f"minitorch_plus-{uuid.uuid4().hex[:12]}"
        self._state = BackendState.UNINITIALISED
        self._scheduler = Scheduler(
            _positive("workers", workers), _positive("max_queue", max_queue)
        )
        self._lanes: weakref.WeakValueDictionary[int, Lane] = weakref.WeakValueDictionary()

    @property
    def state(self) -> BackendState:
        """Uninitialised, ready or shut down."""
        return self._state

    @property
    def available_devices(self) -> list[str]:
        """The names that ``active_device`` can be set to."""
        names = ["cpu"]
        while True:
            try:
                names.append(str(usable_device(f"cuda:{len(names) - 1}")))
            except RuntimeError:
                return names

    @property
    def active_device(self) -> str:
        """Where models are loaded and new tensors are made."""
        return self._scheduler.device

    @active_device.setter
    def active_device(self, device: DeviceLike) -> None:
        self._scheduler.device = str(usable_device(device))

    @property
    def info(self) -> dict[str, Any]:
        """The backend's settings and load, in plain values that suit a health check."""
        return {
            "id": self.id,
            "version": self.version,
            "state": self._state.value,
            "active_device": self.active_device,
            "available_devices": self.available_devices,
            "supports_training": self.supports_training,
            "supports_async_inference": self.supports_async_inference,
            "kernels": "reference" if why_untuned() else "tuned",
            "threads": get_num_threads(),
            "workers": self._scheduler.workers,
            "max_queue": self._scheduler.max_queue,
            "pending": len(self._scheduler.pending),
        }

    async def initialize(self) -> None:
        """Makes the backend ready, if it is not yet. One that was shut down stays so."""
        if self._state is BackendState.UNINITIALISED:
            self._state = BackendState.READY
        await self.run(why_untuned)  # loads the compiler, off the event loop

    async def shutdown(self, *, cancel: bool = False) -> None:
        """Refuses new requests, waits for the others or cancels them, and ends the threads."""
        await self.close(cancel=cancel)

    def close(self, *, cancel: bool = False) -> Awaitable[None]:
        """``shutdown``, for code that may not be able to wait: awaiting the result is optional."""
        self._state = BackendState.SHUT_DOWN
        self._scheduler.close(cancel)
        return self._scheduler

    async def __aenter__(self) -> Self:
        await self.initialize()
        return self

    async def __aexit__(self, kind: type[BaseException] | None, *details: object) -> None:
        await self.shutdown(cancel=kind is not None)

    async def run(self, function: Callable[..., Result], /, *args: Any, **kwargs: Any) -> Result:
        """Calls a function on a worker, with gradients on. Cancelling stops it at its next op."""
        if inspect.iscoroutinefunction(function):
            raise TypeError(f"run() takes a plain function; await {function!r} directly")
        request = Request(partial(function, *args, **kwargs))
        result: Result = await self._submit(request, self._scheduler.new_lane())
        return result

    async def load_model(
        self,
        source: Any,
        into: Module | None = None,
        *,
        batch_dim: int | None = None,
        max_batch_size: int = 256,
        strict: bool = True,
    ) -> Model:
        """Makes a model ready to serve, on the active device.

        Args:
            source: A checkpoint's path or file, or a module to serve as it is.
            into: The module that takes the weights. Without it, the file must hold a whole model.
            batch_dim: Joins concurrent requests along this dimension of their inputs and outputs.
                Give it only if the model treats the rows independently.
            max_batch_size: The most rows that joining may give.
            strict: Whether missing and unexpected keys are errors.
        """
        batch_dim = None if batch_dim is None else operator.index(batch_dim)
        _positive("max_batch_size", max_batch_size)
        if not isinstance(into, Module | None):
            raise TypeError(f"into must be a Module, not {into!r}")
        target = source if into is None else into
        lane = self._lane_of(target) if isinstance(target, Module) else self._scheduler.new_lane()
        module = await self._submit(Request(_load, source, into, strict, self.active_device), lane)
        return Model(self, module, batch_dim, max_batch_size)

    async def create_trainable_model(
        self, model: Model | Module, config: TrainingConfig
    ) -> TrainableModel:
        """Gives a model an optimizer. Its steps change the weights that ``model`` predicts with."""
        if not isinstance(model, Model | Module) or not isinstance(config, TrainingConfig):
            raise TypeError(
                "expected a model and a TrainingConfig, but got "
                f"{type(model).__name__} and {type(config).__name__}"
            )
        served = await self.load_model(model) if isinstance(model, Module) else model
        if served._backend is not self:
            raise ValueError(f"the model belongs to backend {served._backend.id}, not {self.id}")
        return await self.run(TrainableModel, served, config)

    def _lane_of(self, module: Module) -> Lane:
        return self._lanes.setdefault(id(module), self._scheduler.new_lane())

    def _submit(self, request: Request, lane: Lane) -> Awaitable[Any]:
        if self._state is BackendState.UNINITIALISED:
            raise StateError(
                "the backend is uninitialised: use 'async with', or await initialize() first"
            )
        if self._state is BackendState.SHUT_DOWN:
            raise StateError("the backend has been shut down: make a new one")
        return self._scheduler.submit(request, lane)


def _load(source: Any, into: Module | None, strict: bool, device: str) -> Module:
    if into is not None:
        # Copying the weights takes many ops, and cancelling must not leave a mixture.
        with claimed(into), uncancellable():
            load_model(into, source, strict)
            return into.to(device)
    found = source if isinstance(source, Module) else load(source, map_location=device)
    if not isinstance(found, Module):
        raise TypeError(
            f"{source!r} holds a {type(found).__name__}, not a model: pass the module as into="
        )
    with claimed(found):
        return found.to(device)


def _positive(name: str, value: int) -> int:
    if operator.index(value) < 1:
        raise ValueError(f"{name} must be at least 1, not {value}")
    return value
