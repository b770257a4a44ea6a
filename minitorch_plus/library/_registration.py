"""Functions that define operators and give them rules.

An ``op`` is a name such as ``"mylib::foo"``, an overload, or what ``custom_op`` gave. A rule lasts
as long as its ``lib``, or else until ``custom_op`` replaces the op.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import Any

from .._core.dtype import dtype
from .._ops.custom.packet import packet_named
from ._library import Library, checked_key
from ._op_overload import EXPLICIT, OpOverload
from ._schema import Schema

Rule = Callable[..., Any]
owners: dict[str, Library] = {}  # by an op's name, the library for what is registered without one


def split_name(qualname: str) -> tuple[str, str]:
    """The namespace and the rest."""
    if not isinstance(qualname, str) or not re.fullmatch(r"\w+::\w+(\.\w+)?", qualname):
        raise ValueError(f'expected a qualified name like "namespace::name", not {qualname!r}')
    namespace, name = qualname.split("::")
    return namespace, name


def overload_of(op: Any) -> OpOverload:
    """The overload that a name or an object stands for."""
    found = getattr(op, "_opoverload", op)
    if isinstance(found, str):
        name, _, overload = "::".join(split_name(found)).partition(".")
        found = packet_named(name)._overloads.get(overload or "default")
        if found is None:
            raise RuntimeError(f"operator {op} does not exist")
    if not isinstance(found, OpOverload):
        raise ValueError(f"expected a custom op, its name or one of its overloads, not {op!r}")
    return found


def _library(qualname: str, lib: Library | None) -> Library:
    if lib is None and qualname not in owners:
        owners[qualname] = Library(split_name(qualname)[0], "FRAGMENT")
    return lib or owners[qualname]


def _registering(
    name: str, keys: Sequence[str], func: Rule | None, lib: Library | None, override: bool = True
) -> Any:
    def register(func: Rule) -> Rule:
        if not callable(func):
            raise TypeError(f"a rule for {name} must be callable, not {type(func).__name__}")
        for key in keys:
            _library(name, lib)._register(name, key, func, override)
        return func

    return register if func is None else register(func)


def define(
    qualname: Any, schema: str, *, lib: Library | None = None, tags: Sequence[Any] = ()
) -> Any:
    """Defines an operator, which then needs kernels from ``impl``.

    Args:
        qualname: ``"namespace::name"``, perhaps with ``.overload``.
        schema: Its signature without the name, such as ``"(Tensor x) -> Tensor"``.
        lib: The library with which it goes away.
        tags: Hints for PyTorch's compilers, which change nothing.
    """
    split_name(qualname)
    if not schema.lstrip().startswith("("):
        raise ValueError(f'expected a schema like "(Tensor x) -> Tensor", not {schema!r}')
    _library(qualname, lib).define(qualname + schema, tags=tags)


def impl(
    qualname: str | Library,
    types: str | Sequence[str],
    func: Any = None,
    *,
    lib: Library | None = None,
) -> Any:
    """Registers a kernel, or gives a decorator that does.

    ``@impl(library, name, dispatch_key)`` is another way to write ``library.impl``.

    Args:
        qualname: The operator's name.
        types: Device types or dispatch keys; ``"default"`` stands for every device.
        func: The kernel.
        lib: The library with which it goes away.
    """
    if isinstance(qualname, Library):
        owner, name, key = qualname, str(types), func or ""

        def register(kernel: Rule) -> Rule:
            owner.impl(name, kernel, key)
            return kernel

        return register
    split_name(qualname)
    return _registering(qualname, _keys(types), func, lib)


def _keys(types: str | Sequence[str] | None) -> list[str]:
    listed = [types or "default"] if isinstance(types, str | None) else types
    return [EXPLICIT if kind == "default" else checked_key(kind) for kind in listed]


def register_kernel(
    op: Any,
    device_types: str | Sequence[str] | None,
    func: Rule | None = None,
    /,
    *,
    lib: Library | None = None,
) -> Any:
    """Registers an op's kernel for some device types, or None for all. It can be a decorator."""
    return _registering(overload_of(op).name(), _keys(device_types), func, lib)


def register_fake(
    op: Any, func: Rule | None = None, /, *, lib: Library | None = None, allow_override: bool = True
) -> Any:
    """Registers the kernel for the ``meta`` device. It can be a decorator.

    That takes the op's arguments, and returns empty tensors with the results' shapes and dtypes.
    """
    return _registering(overload_of(op).name(), ["Meta"], func, lib, allow_override)


def register_autograd(
    op: Any, backward: Rule, /, *, setup_context: Rule | None = None, lib: Library | None = None
) -> None:
    """Registers the derivative of an op that writes to no argument.

    Args:
        op: The op, or its name.
        backward: Takes ``ctx`` and each result's gradient, and returns each positional argument's.
        setup_context: Takes ``ctx``, ``inputs``, ``output`` and, if the op has some,
            ``keyword_only_inputs``, and saves what ``backward`` needs.
        lib: The library with which the rule goes away.
    """
    found = _without_keyword_tensors(op)
    if found._schema.is_mutable:
        raise RuntimeError(
            f"Cannot register autograd formula for non-functional operator {found._schema}"
        )
    _library(found.name(), lib)._register(found.name(), "backward", (backward, setup_context))


def register_vmap(op: Any, func: Rule | None = None, /, *, lib: Library | None = None) -> Any:
    """Registers how ``vmap`` runs an op, in place of a loop. It can be a decorator.

    ``func(info, in_dims, *args, **kwargs)`` returns ``(output, out_dims)``. ``in_dims`` has each
    positional argument's batch dimension or None, and ``info`` has ``batch_size`` and
    ``randomness``.
    """
    return _registering(_without_keyword_tensors(op).name(), ["vmap"], func, lib)


def register_autocast(
    op: Any, device_type: str, cast_inputs: dtype, /, *, lib: Library | None = None
) -> None:
    """Under autocast on a device type, casts an op's floating inputs and runs it with that off."""
    if device_type not in ("cpu", "cuda") or not isinstance(cast_inputs, dtype):
        raise ValueError(
            f"expected cpu or cuda and a dtype, not {device_type!r} and {cast_inputs!r}"
        )
    name = overload_of(op).name()
    _library(name, lib)._register(name, f"Autocast{checked_key(device_type)}", cast_inputs)


def _without_keyword_tensors(op: Any) -> OpOverload:
    found = overload_of(op)
    refuse_keyword_tensors(found._schema)
    return found


def refuse_keyword_tensors(schema: Schema) -> None:
    """Rules can't describe those, since they give gradients and dimensions by position."""
    if any(argument.kwarg_only and argument.base == "Tensor" for argument in schema.arguments):
        raise NotImplementedError(f"kwarg-only Tensor args are not supported here: {schema}")
