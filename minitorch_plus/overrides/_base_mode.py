"""The mode that changes nothing."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from ._mode import TorchFunctionMode


class BaseTorchFunctionMode(TorchFunctionMode):
    """A mode that passes each call on, for subclasses that hand most calls to ``super()``."""

    def __torch_function__(
        self,
        func: Callable[..., Any],
        types: Sequence[type],
        args: Sequence[Any] = (),
        kwargs: dict[str, Any] | None = None,
    ) -> Any:
        return func(*args, **kwargs or {})
