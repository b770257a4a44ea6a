"""The block in which functions choose their own precision."""

from __future__ import annotations

import copy
import functools
import warnings
from collections.abc import Callable
from typing import Any, Self, TypeVar, cast

from .._core import state
from .._core.device import device
from .._core.dtype import dtype as DType
from .._core.dtypes import bfloat16, float16
from .._transforms.autocast import Autocast, replace_autocast
from ..accelerator import is_available as has_gpu
from ._state import get_autocast_dtype, is_autocast_available, set_autocast_dtype

Function = TypeVar("Function", bound=Callable[..., Any])


class autocast:
    """A block or decorator in which products run in 16 bits, and losses in float32.

    It holds for one thread. Calls with ``out=``, in-place methods and float64 tensors are left
    alone. Run ``backward`` outside the block.

    Args:
        device_type: ``"cpu"`` or ``"cuda"``. Tensors on other devices are left alone.
        dtype: The narrow dtype; by default bfloat16 on a CPU and float16 on a GPU.
        enabled: False turns autocast off, even inside another block.
        cache_enabled: A hint with no effect: weights are cast on each use.

    Example:
        >>> with torch.autocast("cpu"):
        ...     y = nn.Linear(2, 2)(torch.ones(2))
        ...     y.dtype, F.mse_loss(y, y).dtype
        (torch.bfloat16, torch.float32)
    """

    def __init__(
        self,
        device_type: str,
        dtype: DType | None = None,
        enabled: bool = True,
        cache_enabled: bool | None = None,
    ) -> None:
        if not isinstance(device_type, str):
            raise ValueError(f"Expected `device_type` of type `str`, got: {device_type!r}")
        if not is_autocast_available(device_type):
            raise RuntimeError(f"autocast does not support the device type {device_type!r}")
        self.device = device(device_type).type
        self.fast_dtype = get_autocast_dtype(device_type) if dtype is None else dtype
        if enabled and self.device == "cuda" and not has_gpu():
            warnings.warn("CUDA is not available. Disabling autocast.", stacklevel=2)
            enabled = False
        if enabled and self.device == "cpu" and self.fast_dtype not in (bfloat16, float16):
            warnings.warn(
                f"CPU autocast supports bfloat16 and float16, not {dtype}. Disabling autocast.",
                stacklevel=2,
            )
            enabled = False
        self._mode = Autocast(self.device, self.fast_dtype) if enabled else None
        self._outer: list[tuple[Autocast | None, dict[str, DType]]] = []

    def __enter__(self) -> Self:
        dtypes = dict(state.autocast_dtypes)
        outer = replace_autocast(self.device, None)
        set_autocast_dtype(self.device, self.fast_dtype)  # an inner block inherits it
        replace_autocast(self.device, self._mode)
        self._outer.append((outer, dtypes))
        return self

    def __exit__(self, *exception: object) -> None:
        outer, state.autocast_dtypes = self._outer.pop()
        replace_autocast(self.device, outer)

    def __call__(self, function: Function) -> Function:
        @functools.wraps(function)
        def decorated(*args: Any, **kwargs: Any) -> Any:
            block = copy.copy(self)  # several threads may be in the function at once
            block._outer = []
            with block:
                return function(*args, **kwargs)

        return cast(Function, decorated)
