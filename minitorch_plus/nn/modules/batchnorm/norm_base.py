"""The ``_NormBase`` base class."""

from __future__ import annotations

from typing import Any, ClassVar

from ...._core import dtypes
from ...._core.device import DeviceLike
from ...._core.dtypes import DTypeLike
from ...._ops.creation import filled
from ...._tensor import Tensor
from ...parameter import Parameter
from ..affine import add_affine, reset_affine
from ..module import Module
from ..module.parameter_shortcut import shortcut


class _NormBase(Module):
    """What batch and instance norm share: a scale, a shift and running statistics."""

    _version = 2  # version 1 had no num_batches_tracked
    _ranks: ClassVar[tuple[int, ...]]  # the numbers of dimensions that an input may have

    weight: Parameter = shortcut()
    bias: Parameter = shortcut()
    running_mean: Tensor = shortcut("_buffers")
    running_var: Tensor = shortcut("_buffers")
    num_batches_tracked: Tensor = shortcut("_buffers")

    def __init__(
        self,
        num_features: int,
        eps: float = 1e-5,
        momentum: float | None = 0.1,
        affine: bool = True,
        track_running_stats: bool = True,
        device: DeviceLike | None = None,
        dtype: DTypeLike | None = None,
        *,
        bias: bool = True,
    ) -> None:
        r"""Makes the scale, the shift and the running statistics, each of shape ``(C,)``.

        Args:
            num_features: The number of channels, ``C``.
            eps: Added to the variance, as :math:`\epsilon`.
            momentum: How far each training batch moves the running statistics towards its own. In a
                batch norm, None gives the plain average of all batches.
            affine: Learn the scale :math:`\gamma`, which starts at 1, and the shift :math:`\beta`,
                which starts at 0.
            track_running_stats: Keep running statistics, and use them in evaluation mode.
            bias: With ``affine``, whether there is a shift.
        """
        super().__init__()
        self.num_features = num_features
        self.eps = eps
        self.momentum = momentum
        self.affine = affine
        self.track_running_stats = track_running_stats
        add_affine(self, num_features, device, dtype, weight=affine, bias=affine and bias)
        buffers = {
            "running_mean": filled.zeros(num_features, device=device, dtype=dtype),
            "running_var": filled.ones(num_features, device=device, dtype=dtype),
            "num_batches_tracked": filled.zeros((), device=device, dtype=dtypes.int64),
        }
        for name, buffer in buffers.items():
            self.register_buffer(name, buffer if track_running_stats else None)
        self.reset_parameters()

    def reset_running_stats(self) -> None:
        """Forgets every batch seen so far."""
        if self.track_running_stats:
            self.running_mean.zero_()
            self.running_var.fill_(1)
            self.num_batches_tracked.zero_()

    def reset_parameters(self) -> None:
        """Forgets the statistics, and sets the weight to 1 and the bias to 0."""
        self.reset_running_stats()
        reset_affine(self.weight, self.bias)

    def _check_input_dim(self, input: Tensor) -> None:
        if input.ndim not in self._ranks:
            wanted = " or ".join(f"{rank}D" for rank in self._ranks)
            raise ValueError(f"expected {wanted} input (got {input.ndim}D input)")

    def _channels(self, input: Tensor) -> int:
        return input.shape[1]

    def _load_from_state_dict(
        self, state_dict: Any, prefix: str, local_metadata: Any, *args: Any, **kwargs: Any
    ) -> None:
        if self.track_running_stats and (local_metadata.get("version") or 1) < 2:
            state_dict.setdefault(prefix + "num_batches_tracked", self.num_batches_tracked)
        super()._load_from_state_dict(state_dict, prefix, local_metadata, *args, **kwargs)

    def extra_repr(self) -> str:
        return (
            f"{self.num_features}, eps={self.eps}, momentum={self.momentum}, affine={self.affine}, "
            f"bias={self.bias is not None}, track_running_stats={self.track_running_stats}"
        )
