"""PyTorch's wrapper for several GPUs, on one device."""

from __future__ import annotations

import warnings
from collections.abc import Sequence
from typing import Any

from ..._core.device import DeviceLike
from ..modules.module import Module


class DataParallel(Module):
    """Runs ``module`` on the one device where it is; the batch is not split.

    It exists so that programs run unchanged, and their ``state_dict`` keys start with ``module.``.

    Args:
        module: The model.
        device_ids, output_device, dim: Hints that have no effect. Naming several devices warns.

    Example:
        >>> list(nn.DataParallel(nn.Linear(2, 2)).state_dict())
        ['module.weight', 'module.bias']
    """

    def __init__(
        self,
        module: Module,
        device_ids: Sequence[DeviceLike] | None = None,
        output_device: DeviceLike | None = None,
        dim: int = 0,
    ) -> None:
        super().__init__()
        if device_ids is not None and len(device_ids) > 1:
            warnings.warn(
                f"DataParallel runs its module on one device, not on {list(device_ids)}",
                stacklevel=2,
            )
        self.module = module
        self.device_ids: list[int] = []

    def forward(self, *inputs: Any, **kwargs: Any) -> Any:
        return self.module(*inputs, **kwargs)
