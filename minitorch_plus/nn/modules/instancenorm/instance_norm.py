"""The ``_InstanceNorm`` base class."""

from __future__ import annotations

import warnings

from ...._core.device import DeviceLike
from ...._core.dtypes import DTypeLike
from ...._tensor import Tensor
from ... import functional as F
from ..batchnorm import _NormBase


class _InstanceNorm(_NormBase):
    """Instance normalisation, for any number of spatial dimensions."""

    def __init__(
        self,
        num_features: int,
        eps: float = 1e-5,
        momentum: float | None = 0.1,
        affine: bool = False,
        track_running_stats: bool = False,
        device: DeviceLike | None = None,
        dtype: DTypeLike | None = None,
        *,
        bias: bool = True,
    ) -> None:
        super().__init__(
            num_features, eps, momentum, affine, track_running_stats, device, dtype, bias=bias
        )

    def forward(self, input: Tensor) -> Tensor:
        self._check_input_dim(input)
        unbatched = input.ndim == self._ranks[0]
        if self._channels(input) != self.num_features:
            problem = (
                f"num_features is {self.num_features}, but the input has shape {list(input.shape)}"
            )
            if self.affine:
                raise ValueError(problem)
            warnings.warn(problem, stacklevel=2)
        output = F.instance_norm(
            input.unsqueeze(0) if unbatched else input,
            self.running_mean,
            self.running_var,
            self.weight,
            self.bias,
            self.training or not self.track_running_stats,
            self.momentum or 0.0,
            self.eps,
        )
        return output.squeeze(0) if unbatched else output

    def _channels(self, input: Tensor) -> int:
        return input.shape[input.ndim - self._ranks[0]]
