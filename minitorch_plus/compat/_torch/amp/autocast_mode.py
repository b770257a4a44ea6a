"""For transformers' Nemotron."""

from typing import Any

from ...._core.dtypes import float64
from ...._tensor import Tensor
from ....utils._pytree import tree_map_only

__all__ = ["_cast"]


def _cast(value: Any, device_type: str, dtype: Any) -> Any:
    """Casts the tensors in a nest that autocast would."""

    def cast(x: Tensor) -> Tensor:
        fits = x.is_floating_point() and x.dtype is not float64 and x.device.type == device_type
        return x.to(dtype) if fits else x

    return tree_map_only(Tensor, cast, value)
