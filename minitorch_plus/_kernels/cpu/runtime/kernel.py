"""A function in the kernel language, compiled on first use."""

from __future__ import annotations

import inspect
import threading
import typing
from collections.abc import Callable, Hashable, Sequence
from functools import cached_property, partial
from itertools import zip_longest
from typing import Any

import numpy as np

from ...steps import logs, note
from ...threads import get_num_threads
from ..language import Pointer, Value
from ..language.parameters import ANY, Parameter
from ..language.trace import I64, POINTER, VOID, Trace
from . import compiler, entry, host
from .launch import Launch
from .thread_pool import pool

dry_runs: set[int] = set()  # the threads whose launches are logged and not run
_FLOAT32: Any = np.dtype(np.float32)


class Kernel:
    """Call it with the number of tasks in place of the function's first parameter, the task.

    Keyword-only parameters are Python values, fixed while recording: each combination of them
    compiles once, as does each of the dtypes of ``Numbers``. Shapes are ordinary arguments, so they
    never cause a compilation.
    """

    def __init__(self, function: Callable[..., None]) -> None:
        self.function = function
        self.compiled: dict[Hashable, Callable[..., None]] = {}

    @cached_property
    def parameters(self) -> list[Parameter]:
        hints = typing.get_type_hints(self.function, include_extras=True)
        names = inspect.getfullargspec(self.function).args[1:]
        return [hints[name].__metadata__[0] for name in names]

    @cached_property
    def generic(self) -> list[int]:
        """Which arguments may have any dtype."""
        return [at for at, parameter in enumerate(self.parameters) if parameter.kind == ANY]

    def __call__(self, tasks: int, *arguments: Any, **constants: Any) -> None:
        run_launch(self._launcher(arguments, constants), tasks, *arguments)

    def prepared(self, *arguments: Any, **constants: Any) -> Callable[..., None]:
        """The call for these constants and dtypes, which need not be looked up again."""
        return partial(run_launch, self._launcher(arguments, constants))

    def launcher(self) -> Any:
        """The call that no log sees, if it has no constants and no arguments of any dtype."""
        return self._launcher((), {})

    def address(self) -> int:
        """That of its code, for the same kind of kernel."""
        return int(self.launcher().__self__[entry.ADDRESS])

    def _launcher(self, arguments: Sequence[Any], constants: dict[str, Any]) -> Callable[..., None]:
        dtypes = self.generic and [getattr(arguments[at], "dtype", _FLOAT32) for at in self.generic]
        key = host.vector_width(), *constants.values(), *dtypes
        return self.compiled.get(key) or self._compile(key, constants, dtypes)

    def record(self, module: Any, constants: dict[str, Any], dtypes: Sequence[Any] = ()) -> None:
        """Adds ``kernel(arguments, task, scratch)`` to an LLVM module."""
        self.recording(constants, dtypes)(module)

    def recording(self, constants: dict[str, Any], dtypes: Sequence[Any] = ()) -> Any:
        """The function that adds this kernel to a module, and by which the disk cache knows it."""
        return partial(_record, self.function, self._holding(dtypes), constants)

    def _holding(self, dtypes: Sequence[Any]) -> list[Parameter]:
        parameters = list(self.parameters)
        for at, dtype in zip_longest(self.generic, dtypes, fillvalue=_FLOAT32):
            parameters[at] = parameters[at].holding(dtype)
        return parameters

    def _compile(
        self, key: Hashable, constants: dict[str, Any], dtypes: Sequence[Any]
    ) -> Callable[..., None]:
        with compiler.lock:
            if key not in self.compiled:
                parameters, record = self._holding(dtypes), self.recording(constants, dtypes)
                self.compiled[key] = entry.launcher(compiler.load(record, "kernel")[0], parameters)
            return self.compiled[key]


def _record(
    body: Callable[..., None], parameters: list[Parameter], constants: dict[str, Any], module: Any
) -> None:
    with Trace(module, "kernel", VOID, [POINTER, I64, POINTER]) as trace:
        words, task, trace.scratch = trace.function.args
        arguments = [p.read(Pointer(words, I64) + i) for i, p in enumerate(parameters)]
        body(Value(task), *arguments, **constants)


def run_launch(launch: Callable[..., None], tasks: int, *arguments: Any) -> None:
    if tasks > 1:
        pool.suit(get_num_threads())
    if logs:
        note((Launch(launch), (tasks, *arguments), None))
        tasks *= threading.get_ident() not in dry_runs  # the launcher still checks the arguments
    launch(tasks, *arguments)


def kernel(function: Callable[..., None]) -> Kernel:
    """Makes a kernel of a function."""
    return Kernel(function)
