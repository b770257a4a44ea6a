"""An operator made of a Python function."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Sequence
from typing import Any

from .._core.dtype import dtype
from . import _registration as registration
from ._infer_schema import infer_schema
from ._registration import Rule
from ._schema import Schema


class CustomOpDef:
    """What ``custom_op`` gives: call it, or register more rules for it."""

    def __init__(self, name: str, function: Rule) -> None:
        self._opoverload = registration.overload_of(name)
        functools.update_wrapper(self, function, updated=())

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        return self._opoverload(*args, **kwargs)

    def register_kernel(
        self, device_types: str | Sequence[str] | None, fn: Rule | None = None, /
    ) -> Any:
        """``library.register_kernel`` for this op."""
        return registration.register_kernel(self, device_types, fn)

    def register_fake(self, fn: Rule, /) -> Any:
        """``library.register_fake`` for this op."""
        return registration.register_fake(self, fn)

    def register_autograd(self, backward: Rule, /, *, setup_context: Rule | None = None) -> None:
        """``library.register_autograd`` for this op."""
        registration.register_autograd(self, backward, setup_context=setup_context)

    def register_vmap(self, func: Rule | None = None) -> Any:
        """``library.register_vmap`` for this op."""
        return registration.register_vmap(self, func)

    def register_autocast(self, device_type: str, cast_inputs: dtype) -> None:
        """``library.register_autocast`` for this op."""
        registration.register_autocast(self, device_type, cast_inputs)

    def __repr__(self) -> str:
        return f"<CustomOpDef({self._opoverload.name()})>"


def custom_op(
    name: str,
    fn: Rule | None = None,
    /,
    *,
    mutates_args: str | Iterable[str],
    device_types: str | Sequence[str] | None = None,
    schema: str | None = None,
    tags: Any = None,
) -> Any:
    """Makes a function one operator, into which autograd, ``vmap`` and the profiler don't look.

    It can be a decorator. An op of the same name, with all its rules, is replaced.

    Args:
        name: ``"namespace::name"``. The op is then also ``ops.namespace.name``.
        fn: The kernel. It must return new tensors, and no views of its arguments.
        mutates_args: The names of the arguments that it writes to, or ``"unknown"`` for all.
        device_types: Where the kernel can run; None for every device that has data.
        schema: The signature, such as ``"(Tensor x) -> Tensor"``, if ``fn`` has no annotations.
        tags: Hints for PyTorch's compilers, which change nothing.

    Example:
        >>> @torch.library.custom_op("demo::twice", mutates_args=())
        ... def twice(x: torch.Tensor) -> torch.Tensor:
        ...     return torch.from_numpy(x.numpy() * 2)
        >>> twice(torch.ones(2))
        tensor([2., 2.])
    """
    mutated = mutates_args if isinstance(mutates_args, str) else set(mutates_args)

    def define(fn: Rule) -> CustomOpDef:
        text = schema or infer_schema(fn, mutates_args=mutated)
        parsed = Schema(registration.split_name(name)[0], name + text)
        registration.refuse_keyword_tensors(parsed)
        written = {argument.name for argument in parsed.arguments if argument.is_write}
        if schema and written != mutated:
            raise ValueError(f"mutates_args is {mutated}, but the schema {text} mutates {written}")
        if device_types and not any(a.base in ("Tensor", "Device") for a in parsed.arguments):
            raise ValueError(
                f"{name} has device_types but no tensor inputs, so it needs a "
                "`device: torch.device` argument"
            )
        if (earlier := registration.owners.pop(name, None)) is not None:
            earlier._destroy()
        registration.define(name, text)
        op = CustomOpDef(name, fn)
        op._opoverload._refuses_aliases = True
        op.register_kernel(device_types, fn)
        op.register_fake(functools.partial(_without_fake, parsed))
        return op

    return define if fn is None else define(fn)


def _without_fake(schema: Schema, /, *args: Any, **kwargs: Any) -> None:
    if schema.returns:
        raise RuntimeError(
            f"There was no fake impl registered for {schema.name}, so it can't run on the meta "
            "device; add one with register_fake"
        )
