"""A function in the kernel language, compiled on first use."""

from __future__ import annotations

import inspect
import threading
import typing
from collections.abc import Callable, Hashable
from functools import partial
from typing import Any

from ...rehearsal import logs
from ...threads import get_num_threads
from ..language import Pointer, Value
from ..language.parameters import Parameter
from ..language.trace import F32, F64, I64, POINTER, VOID, Trace
from . import compiler, entry, host
from .thread_pool import new_scratch, pool

_caller = threading.local()


class Kernel:
    """Call it with the number of tasks in place of the function's first parameter, the task.

    Keyword-only parameters are Python values, fixed while recording: each combination of them
    compiles once. Shapes are ordinary arguments, so they never cause a compilation.
    """

    def __init__(self, function: Callable[..., None]) -> None:
        self.function = function
        self.compiled: dict[Hashable, Callable[..., None]] = {}

    def __call__(self, tasks: int, *arguments: Any, **constants: Any) -> None:
        key = (host.vector_width(), *constants.values()) if constants else host.vector_width()
        launch = self.compiled.get(key) or self._compile(key, constants)
        if tasks > 1 and pool.threads != (threads := get_num_threads()):
            pool.resize(threads)
        if logs and (log := logs.get(threading.get_ident())) is not None:
            log.append((partial(_start, launch), (tasks, *arguments)))
        _start(launch, tasks, *arguments)

    def record(self, module: Any, constants: dict[str, Any]) -> list[Parameter]:
        """Adds ``kernel(arguments, task, scratch)`` to an LLVM module."""
        hints = typing.get_type_hints(self.function, include_extras=True)
        names = inspect.getfullargspec(self.function).args[1:]
        parameters: list[Parameter] = [hints[name].__metadata__[0] for name in names]
        with Trace(module, "kernel", VOID, [POINTER, I64, POINTER]) as trace:
            words, task, trace.scratch = trace.function.args
            arguments = [_read(Pointer(words, I64) + i, p) for i, p in enumerate(parameters)]
            self.function(Value(task), *arguments, **constants)
        return parameters

    def _compile(self, key: Hashable, constants: dict[str, Any]) -> Callable[..., None]:
        with compiler.lock:
            if key not in self.compiled:
                module = compiler.new_module()
                parameters = self.record(module, constants)
                self.compiled[key] = entry.launcher(compiler.load(module, "kernel")[0], parameters)
            return self.compiled[key]


def _start(launch: Callable[..., None], *arguments: Any) -> None:
    try:
        scratch = _caller.scratch
    except AttributeError:
        scratch = _caller.scratch = new_scratch()
    launch(pool.board, scratch, *arguments)


def _read(word: Pointer, parameter: Parameter) -> Value | Pointer:
    if parameter.kind:
        return Pointer.at(word[0], parameter.element)
    return word.of(F64)[0].to(F32) if parameter.element == F32 else word[0]


def kernel(function: Callable[..., None]) -> Kernel:
    """Makes a kernel of a function."""
    return Kernel(function)
