"""For sentence-transformers and torch-geometric, which print tensors in their own ways."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ..._ops.interop import print_options, printing
from ..._tensor import Tensor


@contextmanager
def printoptions(**options: Any) -> Iterator[None]:
    outer = print_options.current
    print_options.set_printoptions(**options)
    try:
        yield
    finally:
        print_options.current = outer


class _CurrentOptions:
    def __getattr__(self, name: str) -> Any:
        return getattr(print_options.current, name)


PRINT_OPTS = _CurrentOptions()


def _tensor_str(self: Tensor, indent: int) -> str:
    return printing.elements_of(self, indent)


def _add_suffixes(text: str, suffixes: list[str], indent: int, force_newline: bool) -> str:
    return printing.with_notes(text, suffixes, indent, force_newline)


def _str_intern(input: Tensor, *, tensor_contents: str | None = None) -> str:
    return printing.described(input, tensor_contents)
