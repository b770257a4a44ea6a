"""From a function's annotations to a schema."""

from __future__ import annotations

import inspect
import json
import typing
from collections.abc import Callable, Iterable, Sequence
from types import NoneType, UnionType
from typing import Any

from .._core.device import device
from .._core.dtype import dtype
from .._tensor import Tensor

_NAMES: dict[Any, str] = {
    Tensor: "Tensor",
    int: "SymInt",
    float: "float",
    bool: "bool",
    str: "str",
    dtype: "ScalarType",
    device: "Device",
}
_RESULTS = "Tensor", "Tensor[]", "SymInt", "float", "bool", "Scalar"


def infer_schema(
    prototype_function: Callable[..., Any],
    /,
    *,
    mutates_args: str | Iterable[str],
    op_name: str | None = None,
) -> str:
    """The schema that a function's annotations describe.

    Args:
        prototype_function: It takes tensors, numbers, strings, dtypes and devices, or lists of
            them, or None. It returns None, or tensors, lists of tensors and numbers.
        mutates_args: The names of the arguments that it writes to, or ``"unknown"`` for all.
        op_name: A name to start the schema with.

    Example:
        >>> def scale(x: torch.Tensor, by: float = 2.0) -> torch.Tensor: ...
        >>> torch.library.infer_schema(scale, mutates_args=())
        '(Tensor x, float by=2.0) -> Tensor'
    """
    signature = inspect.signature(prototype_function)
    try:
        hints = typing.get_type_hints(prototype_function)
        arguments = _arguments(signature, hints, mutates_args)
        return f"{op_name or ''}({', '.join(arguments)}) -> {_results(hints)}"
    except (NameError, ValueError) as error:
        raise ValueError(f"infer_schema(func): {error}. Got the signature {signature}") from None


def _arguments(
    signature: inspect.Signature, hints: dict[str, Any], mutates_args: str | Iterable[str]
) -> list[str]:
    if isinstance(mutates_args, str) and mutates_args != "unknown":
        raise ValueError(
            f"mutates_args must be a sequence of names or 'unknown', not {mutates_args!r}"
        )
    mutated = set() if isinstance(mutates_args, str) else set(mutates_args)
    if missing := mutated - signature.parameters.keys():
        raise ValueError(f"{missing} in mutates_args were not found among the parameters")
    declared: list[str] = []
    for index, (name, parameter) in enumerate(signature.parameters.items()):
        if parameter.kind not in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY):
            raise ValueError("positional-only args, varargs and varkwargs are not supported")
        if name not in hints:
            raise ValueError(f"Parameter {name} must have a type annotation")
        if (kind := _type(hints[name])) is None:
            raise ValueError(f"Parameter {name} has unsupported type {hints[name]}")
        if name in mutated and not kind.startswith("Tensor"):
            raise ValueError(
                f"Parameter {name} is in mutates_args, but only Tensors can be mutated"
            )
        if name in mutated or mutates_args == "unknown":
            kind = kind.replace("Tensor", f"Tensor(a{index}!)")
        if parameter.kind is parameter.KEYWORD_ONLY and "*" not in declared:
            declared.append("*")
        declared.append(f"{kind} {name}{_default(parameter)}")
    return declared


def _type(hint: Any) -> str | None:
    origin, parts = typing.get_origin(hint), set(typing.get_args(hint))
    if origin in (list, Sequence) and len(parts) == 1:
        inner = _type(*parts)
        return inner and f"{inner}[]"
    if origin in (typing.Union, UnionType):
        rest = parts - {NoneType}
        inner = "Scalar" if rest == {int, float, bool} else _type(*rest) if len(rest) == 1 else None
        return inner and inner + "?" * (NoneType in parts)
    return _NAMES.get(hint)


def _default(parameter: inspect.Parameter) -> str:
    value = parameter.default
    if value is parameter.empty:
        return ""
    if isinstance(value, str | device):
        return f"={json.dumps(str(value), ensure_ascii=False)}"
    if isinstance(value, int | float | dtype | None):
        return f"={value._name if isinstance(value, dtype) else value}"
    raise ValueError(f"Parameter {parameter.name} has an unsupported default value {value!r}")


def _results(hints: dict[str, Any]) -> str:
    if "return" not in hints:
        raise ValueError("No return type annotation was provided")
    hint = hints["return"]
    if hint is NoneType:
        return "()"
    several = typing.get_origin(hint) is tuple
    kinds = [_type(part) or "" for part in (typing.get_args(hint) if several else [hint])]
    if not set(kinds) <= set(_RESULTS):
        raise ValueError(f"Return has unsupported type {hint}")
    text = ", ".join(kinds)
    return text if not several else f"(({text}))" if len(kinds) == 1 else f"({text})"
