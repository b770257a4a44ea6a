"""A result that will be ready later."""

from __future__ import annotations

import threading
import traceback
from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from .._core.device import DeviceLike

T = TypeVar("T")
S = TypeVar("S")


class Future(Generic[T]):
    """A value, or an error, that some thread sets once and any may wait for.

    Args:
        devices: A hint with no effect: the GPUs that the value's tensors are on.

    Example:
        >>> future = torch.futures.Future()
        >>> doubled = future.then(lambda done: 2 * done.value())
        >>> future.set_result(21)
        >>> doubled.wait()
        42
    """

    def __init__(self, *, devices: Sequence[DeviceLike] | None = None) -> None:
        self._lock, self._finished = threading.Lock(), threading.Event()
        self._callbacks: list[Callable[[Future[T]], object]] = []
        self._value: T
        self._error: BaseException | None = None
        # Moves along work that has no thread of its own: to its end, if it is passed True.
        self._drive: Callable[[bool], object] = lambda to_the_end: None

    def done(self) -> bool:
        """Whether it has its value or its error."""
        if not self._finished.is_set():
            self._drive(False)
        return self._finished.is_set()

    def wait(self) -> T:
        """Blocks until it is done. Then it returns the value, or raises the error."""
        if not self._finished.is_set():
            self._drive(True)
            self._finished.wait()
        return self.value()

    def value(self) -> T:
        """Like ``wait``, for a future that is known to be done."""
        if not self.done():
            raise RuntimeError("value() needs a future that is done: call wait()")
        if self._error is not None:
            raise self._error
        return self._value

    def then(self, callback: Callable[[Future[T]], S]) -> Future[S]:
        """A future of what ``callback`` returns when it is given this one, once that is done.

        If the callback raises, the new future raises a ``RuntimeError`` that quotes it.
        """
        following: Future[S] = Future()
        following._drive = self._drive

        def run(future: Future[T]) -> None:
            try:
                result = callback(future)
            except Exception as cause:
                error = RuntimeError(f"a future's callback raised {type(cause).__name__}: {cause}")
                error.__cause__ = cause
                following.set_exception(error)
            else:
                following.set_result(result)

        self.add_done_callback(run)
        return following

    def add_done_callback(self, callback: Callable[[Future[T]], object]) -> None:
        """Calls ``callback`` with this future once it is done. What that raises is only printed."""
        with self._lock:
            if not self._finished.is_set():
                self._callbacks.append(callback)
                return
        self._call(callback)

    def set_result(self, result: T) -> None:
        """Gives it its value, and runs its callbacks in this thread."""
        self._finish(result, None)

    def set_exception(self, result: BaseException) -> None:
        """Gives it the error that ``wait`` is to raise, and runs its callbacks in this thread."""
        if not isinstance(result, BaseException):
            raise AssertionError(f"set_exception needs an exception, not {result!r}")
        self._finish(None, result)

    def _finish(self, value: Any, error: BaseException | None) -> None:
        with self._lock:
            if self._finished.is_set():
                raise RuntimeError("a Future can only be marked completed once")
            self._value, self._error = value, error
            self._finished.set()
        while self._callbacks:
            self._call(self._callbacks.pop(0))

    def _call(self, callback: Callable[[Future[T]], object]) -> None:
        try:
            callback(self)
        except Exception:  # whoever set the result is not at fault, and other callbacks must run
            traceback.print_exc()

    def __reduce__(self) -> Any:
        raise RuntimeError("a Future can't be pickled")
