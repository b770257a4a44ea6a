"""The observer of each channel's range."""

from __future__ import annotations

from typing import Any

from ...._core.dtype import dtype as DType
from ...._core.dtypes import quint8
from ...._ops.quantized import qscheme as schemes
from ...._tensor import Tensor
from ._min_max_observer import FLOAT32_EPS, MinMaxObserver


class PerChannelMinMaxObserver(MinMaxObserver):
    """A :class:`MinMaxObserver` for each index along one dimension.

    Args:
        ch_axis: That dimension.
        dtype: ``quint8`` or ``qint8``.
        qscheme: ``per_channel_affine``, or ``per_channel_symmetric`` to have zero in the middle.
        reduce_range: Use only half of the levels.
        quant_min: The lowest level. It goes with ``quant_max``.
        quant_max: The highest.
        factory_kwargs: The ``device`` and ``dtype`` of its buffers.
        eps: The smallest scale.
    """

    _schemes = schemes.per_channel_affine, schemes.per_channel_symmetric

    def __init__(
        self,
        ch_axis: int = 0,
        dtype: DType = quint8,
        qscheme: schemes.qscheme = schemes.per_channel_affine,
        reduce_range: bool = False,
        quant_min: int | None = None,
        quant_max: int | None = None,
        factory_kwargs: dict[str, Any] | None = None,
        eps: float = FLOAT32_EPS,
    ) -> None:
        super().__init__(dtype, qscheme, reduce_range, quant_min, quant_max, factory_kwargs, eps)
        self.ch_axis = ch_axis

    def _extremes(self, x: Tensor) -> tuple[Tensor, Tensor]:
        channels = x.movedim(self.ch_axis, 0).reshape(x.shape[self.ch_axis], -1)
        return channels.amin(1), channels.amax(1)

    def _load_from_state_dict(self, state_dict: dict[str, Any], prefix: str, *rest: Any) -> None:
        for name in "min_val", "max_val":  # the number of channels comes with the values
            if isinstance(saved := state_dict.get(prefix + name), Tensor):
                getattr(self, name).resize_(saved.shape)
        super()._load_from_state_dict(state_dict, prefix, *rest)
