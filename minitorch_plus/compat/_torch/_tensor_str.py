"""For sentence-transformers, which prints tensors into its model cards."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ..._ops.interop import print_options


@contextmanager
def printoptions(**options: Any) -> Iterator[None]:
    outer = print_options.current
    print_options.set_printoptions(**options)
    try:
        yield
    finally:
        print_options.current = outer
