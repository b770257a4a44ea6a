"""``compile``, and ways to steer it and to see what it did."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any, TypeVar

from .. import _exports
from .._compiler.options import asks_to_compile
from .._compiler.region import Region, idle
from .._core import state
from .._dispatch.deferring import eagerly
from .._kernels.dispatch import why_untuned
from ..nn import Module
from ._compiled_module import compiled_function, compiled_module
from ._explanation import Explanation

__all__ = [
    "Explanation",
    "allow_in_graph",
    "assume_constant_result",
    "compile",
    "cudagraph_mark_step_begin",
    "disable",
    "explain",
    "is_compiling",
    "is_dynamo_compiling",
    "is_exporting",
    "reset",
]

T = TypeVar("T")


def compile(
    model: Callable[..., Any] | None = None,
    *,
    fullgraph: bool = False,
    dynamic: bool | None = None,
    backend: Any = "inductor",
    mode: str | None = None,
    options: dict[str, Any] | None = None,
    name: str | None = None,
    disable: bool = False,
    recompile_limit: int | None = None,
    isolate_recompiles: bool = False,
    shapes_spec: Any = None,
) -> Any:
    """A function or module that does the same with fewer, fused kernels, in its backward pass too.

    Its Python runs on every call, so branches, side effects and errors are just as they are
    eagerly. :doc:`/faster` tells what is fused.

    Args:
        model: What to compile; without it, the result is a decorator. A module's compiled form
            shares all its attributes, so its state dict has the same keys. It also loads those of
            a model that PyTorch compiled, which begin with ``_orig_mod.``.
        fullgraph: A hint with no effect: no Python is ever an obstacle.
        dynamic: A hint with no effect: kernels take their sizes as arguments.
        backend: ``"eager"`` and ``"aot_eager"`` compile nothing.
        mode: A hint with no effect.
        options: Hints with no effect.
        name: A hint with no effect.
        disable: Compile nothing.
        recompile_limit: A hint with no effect.
        isolate_recompiles: A hint with no effect.
        shapes_spec: A hint with no effect.

    Example:
        >>> swish = torch.compile(lambda x: x * torch.sigmoid(2 * x))
        >>> swish(torch.tensor([-1.0, 2.0]))
        tensor([-0.1192,  1.9640])
    """
    chosen = {"backend": backend, "mode": mode, "options": options, "disable": disable}
    compiles = asks_to_compile(**chosen)
    if model is None:
        return functools.partial(compile, **chosen)
    if not callable(model):
        raise TypeError(f"compile() takes a module or a function, not {type(model).__name__}")
    if isinstance(model, Module):
        model._takes_compiled_keys = True
        return compiled_module(model) if compiles else model
    return compiled_function(model) if compiles else model


def explain(model: Callable[..., Any]) -> Callable[..., Explanation]:
    """A function that calls ``model`` compiled, and gives an account of the kernels that ran.

    :doc:`/faster` has an example.
    """

    def explained(*args: Any, **kwargs: Any) -> Explanation:
        log: list[Any] = []
        with eagerly(), Region() as recorder:
            if recorder is None:
                raise RuntimeError(f"nothing is compiled, since {why_untuned()}")
            recorder.log = log
            try:
                result = model(*args, **kwargs)
                recorder.flush()
            finally:
                recorder.log = None
        return Explanation(log, result)

    return explained


def disable(fn: Any = None, recursive: bool = True, *, reason: str | None = None) -> Any:
    """The function or module, made to run eagerly within compiled code; or a decorator for that.

    Args:
        fn: What to leave eager.
        recursive: If False, what it calls is still compiled. That is all of its ops, so the
            function is returned as it is.
        reason: A note for the reader, with no effect.
    """
    if fn is None:
        return functools.partial(disable, recursive=recursive)
    if not recursive:
        return fn
    if isinstance(fn, Module):  # a closure would go on calling this module in its copies
        fn.forward = functools.update_wrapper(
            functools.partial(_eager_call, fn.forward), fn.forward
        )
        return fn
    if isinstance(fn, type):
        if hasattr(fn, "forward"):
            fn.forward = disable(fn.forward)
        return fn
    return eagerly()(fn)


def _eager_call(function: Callable[..., T], /, *args: Any, **kwargs: Any) -> T:
    """Pickles name this function."""
    with eagerly():
        return function(*args, **kwargs)


def allow_in_graph(fn: T) -> T:
    """Returns the function itself."""
    return fn


def is_compiling() -> bool:
    """True only in ``onnx.export``. Compiled code is not traced, so should take its usual path.

    Example:
        >>> torch.compile(torch.compiler.is_compiling)()
        False
    """
    return state.exporting


def reset() -> None:
    """Forgets the programs that were compiled. Their machine code stays in the cache on disk."""
    idle.clear()


def cudagraph_mark_step_begin() -> None:
    """A hint with no effect: no result's memory is reused by a later call."""


assume_constant_result = allow_in_graph
is_dynamo_compiling = is_exporting = is_compiling

_exports.publish(__name__)
