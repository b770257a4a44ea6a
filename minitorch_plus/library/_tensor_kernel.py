"""Launches a kernel on tensors."""

from __future__ import annotations

import functools
import inspect
import operator
import typing
from collections.abc import Callable
from typing import Any

from .._core import state
from .._dispatch import is_tensor
from .._dispatch.graph.writes import mark_written
from .._kernels.cpu.language.parameters import WRITABLE, Parameter
from .._kernels.cpu.language.trace import F32
from .._kernels.cpu.runtime.kernel import Kernel


def kernel(function: Callable[..., None]) -> Callable[..., None]:
    """A decorator that compiles a function of this language when it is first called.

    Call it with a number of tasks in place of its first parameter. The threads then run it once
    for each task. Its other parameters are annotated with this module's types, and take numbers or
    CPU tensors. Keyword-only ones are plain Python values, and each combination compiles once.
    """
    compiled, signature = Kernel(function), inspect.signature(function)
    hints = typing.get_type_hints(function, include_extras=True)
    kinds = {
        name: getattr(hints.get(name), "__metadata__", [None])[0]
        for name in inspect.getfullargspec(function).args[1:]
    }
    for name, kind in kinds.items():
        if not isinstance(kind, Parameter):
            raise TypeError(
                f"{function.__name__}: annotate {name} with a type such as Floats or Int"
            )

    @functools.wraps(function)
    def launch(*args: Any, **kwargs: Any) -> None:
        bound = signature.bind(*args, **kwargs)
        bound.apply_defaults()
        tasks, given = operator.index(bound.args[0]), bound.arguments
        if tasks < 0:
            raise ValueError(f"{function.__name__}: the number of tasks can't be {tasks}")
        values = [_passed(f"{function.__name__}: {n}", kind, given[n]) for n, kind in kinds.items()]
        if tasks:
            compiled(tasks, *values, **bound.kwargs)
        for name, kind in kinds.items():
            if kind.flags & WRITABLE:
                mark_written(given[name])

    return launch


def _passed(label: str, kind: Parameter, value: Any) -> Any:
    if not kind.kind:
        return float(value) if kind.element == F32 else operator.index(value)
    wanted = "float32" if kind.kind == "f" else "int64"
    if not (is_tensor(value) and value.is_cpu and value.dtype._name == wanted):
        found = f"{value.dtype} on {value.device}" if is_tensor(value) else type(value).__name__
        raise TypeError(f"{label} must be a {wanted} tensor on the CPU, not {found}")
    if value.requires_grad and state.grad_enabled:
        raise RuntimeError(f"{label} requires grad, which a kernel would lose; use a custom_op")
    if not kind.flags & WRITABLE:
        return value.detach().resolve_neg().contiguous().numpy()
    if not value.is_contiguous() or value.is_neg():
        raise ValueError(f"{label} must be contiguous, but has the strides {value.stride()}")
    return value.detach().numpy()
