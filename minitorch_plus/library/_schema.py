"""An operator's signature."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import Any

from ._argument import REQUIRED, Argument

_SCHEMA = re.compile(r"(?:(\w+)::)?(\w+)(?:\.(\w+))?\s*\((.*?)\)\s*->\s*(\(.*\)|\w.*)", re.S)
_PIECE = re.compile(r"""(?:"[^"]*"|'[^']*'|\[[^\]]*\]|\([^)]*\)|[^,])+""")


class Schema:
    """Text such as ``scale.out(Tensor x, float by=2, *, Tensor(a!) out) -> ()``, parsed."""

    def __init__(self, namespace: str, text: str) -> None:
        match = _SCHEMA.fullmatch(text.strip())
        if match is None:
            raise RuntimeError(f"expected a schema like 'name(Tensor x) -> Tensor', not {text!r}")
        given, name, self.overload_name, arguments, returns = match.groups("")
        if given not in ("", namespace):
            raise RuntimeError(f"the namespace in {text!r} is not its library's, {namespace!r}")
        if self.overload_name == "default" or self.overload_name.startswith("__"):
            raise RuntimeError(f"{self.overload_name!r} is not a legal overload name")
        self.name, self._text = f"{namespace}::{name}", match.string[match.start(2) :]
        pieces = _pieces(arguments)
        star = pieces.index("*") if "*" in pieces else len(pieces)
        self.arguments = [Argument.parse(x, at > star) for at, x in enumerate(pieces) if at != star]
        self.positional = self.arguments[:star]
        results = returns[1:-1].strip() if returns[0] == "(" else returns
        self.gives_tuple = results.startswith("(") or len(_pieces(results)) > 1
        results = results[1:-1] if results.startswith("(") else results
        self.returns = [Argument.parse(piece) for piece in _pieces(results) if results != "None"]
        names = [argument.name for argument in self.arguments]
        if "" in names or len(set(names)) < len(names):
            raise RuntimeError(f"each argument needs a name of its own in {text!r}")

    @property
    def is_mutable(self) -> bool:
        return any(argument.is_write for argument in self.arguments)

    def bind(self, args: Sequence[Any], kwargs: dict[str, Any]) -> tuple[Any, dict[str, Any]]:
        """Checks and converts a call's arguments.

        As in PyTorch, only keyword-only ones stay keywords, and those that equal their defaults
        are left out wherever they can be.
        """
        if len(args) > len(self.positional):
            count = len(self.positional)
            raise self._error(f"expected at most {count} argument(s) but received {len(args)}")
        given = {argument.name: x for argument, x in zip(self.positional, args, strict=False)}
        for name in kwargs:
            if name in given:
                raise self._error(f"got '{name}' both as positional and as keyword argument")
            if all(name != argument.name for argument in self.arguments):
                raise self._error(f"got an unknown keyword argument '{name}'")
        given |= kwargs
        pairs = [
            (a, self._converted(a, given.get(a.name, a.default_value))) for a in self.arguments
        ]
        named = {a.name: x for a, x in pairs if a.kwarg_only and not _is_default(a, x)}
        del pairs[len(self.positional) :]
        while pairs and _is_default(*pairs[-1]):
            pairs.pop()
        return tuple(value for _, value in pairs), named

    def pairs(self, args: Sequence[Any], kwargs: dict[str, Any]) -> Iterator[tuple[Argument, Any]]:
        """Every argument with its value, from what ``bind`` gave."""
        for at, argument in enumerate(self.arguments):
            yield (
                argument,
                args[at] if at < len(args) else kwargs.get(argument.name, argument.default_value),
            )

    def checked_result(self, result: Any) -> Any:
        """What a kernel returned, converted to the declared types."""
        try:
            if self.gives_tuple and isinstance(result, tuple | list):
                return tuple(r.convert(x) for r, x in zip(self.returns, result, strict=True))
            if not self.gives_tuple and (self.returns or result is None):
                return self.returns[0].convert(result) if self.returns else None
        except (TypeError, ValueError):
            pass
        kinds = (
            [type(x).__name__ for x in result] if type(result) is tuple else type(result).__name__
        )
        raise self._error(f"returned {kinds}, which its schema does not allow")

    def _converted(self, argument: Argument, value: Any) -> Any:
        if value is REQUIRED:
            raise self._error(f"is missing value for argument '{argument.name}'")
        try:
            return argument.convert(value)
        except TypeError:
            raise self._error(
                f"Expected a value of type '{argument.type}' for argument '{argument.name}' but "
                f"instead found type '{type(value).__name__}'"
            ) from None

    def _error(self, complaint: str) -> RuntimeError:
        return RuntimeError(f"{self.name}() {complaint}. Declaration: {self}")

    def __str__(self) -> str:
        return f"{self.name.partition('::')[0]}::{self._text}"

    __repr__ = __str__


def _pieces(text: str) -> list[str]:
    return [piece.strip() for piece in _PIECE.findall(text.strip())]


def _is_default(argument: Argument, value: Any) -> bool:
    return argument.default_value is not REQUIRED and (
        value is argument.default_value
        or (argument.base != "Tensor" and repr(value) == repr(argument.default_value))
    )
