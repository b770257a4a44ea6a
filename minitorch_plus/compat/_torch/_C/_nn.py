"""Where PyTorch defines most of ``nn.functional``, which is the path that pickles hold."""

from __future__ import annotations

from typing import Any

from ...._core import device as devices
from ...._ops.copying.copy import read_destination
from ....nn import functional

vars().update({name: getattr(functional, name) for name in vars(functional)["__all__"]})
log_sigmoid = functional.logsigmoid


def _parse_to(
    *args: Any,
    device: Any = None,
    dtype: Any = None,
    non_blocking: bool = False,
    memory_format: Any = None,
) -> tuple[Any, ...]:
    """The arguments of ``to``, sorted out. For Lightning and accelerate."""
    device, dtype, flags = read_destination(args, device, dtype)
    place = None if device is None else devices.device(device)
    return place, dtype, flags[0] if flags else non_blocking, memory_format
