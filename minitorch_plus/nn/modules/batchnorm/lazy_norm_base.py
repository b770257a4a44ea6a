"""The ``_LazyNormBase`` base class."""

from __future__ import annotations

from ...._core import dtypes
from ...._core.device import DeviceLike
from ...._core.dtype import dtype as DType
from ...._ops.creation import filled
from ...._tensor import Tensor
from ...parameter import UninitializedBuffer, UninitializedParameter
from ..lazy import LazyModuleMixin
from .norm_base import _NormBase


class _LazyNormBase(LazyModuleMixin, _NormBase):
    """A norm that takes ``num_features`` from its first input."""

    def __init__(
        self,
        eps: float = 1e-5,
        momentum: float | None = 0.1,
        affine: bool = True,
        track_running_stats: bool = True,
        device: DeviceLike | None = None,
        dtype: DType | None = None,
        *,
        bias: bool = True,
    ) -> None:
        super().__init__(0, eps, momentum, False, False)
        self.affine = affine
        self.track_running_stats = track_running_stats
        if affine:
            self.weight = UninitializedParameter(device=device, dtype=dtype)
            if bias:
                self.bias = UninitializedParameter(device=device, dtype=dtype)
        if track_running_stats:
            self.running_mean = UninitializedBuffer(device=device, dtype=dtype)
            self.running_var = UninitializedBuffer(device=device, dtype=dtype)
            self.num_batches_tracked = filled.zeros((), device=device, dtype=dtypes.int64)

    def reset_parameters(self) -> None:
        """Starts afresh, if the size is known by now."""
        if self.num_features and not self.has_uninitialized_params():
            super().reset_parameters()

    def initialize_parameters(self, input: Tensor) -> None:
        """Gives the parameters and statistics one value for each channel of ``input``."""
        self._check_input_dim(input)
        self.num_features = self._channels(input)
        if self.has_uninitialized_params():
            for tensor in (self.weight, self.bias, self.running_mean, self.running_var):
                if isinstance(tensor, UninitializedParameter | UninitializedBuffer):
                    tensor.materialize((self.num_features,))
            self.reset_parameters()
