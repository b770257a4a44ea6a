"""The ``SyncBatchNorm`` layer."""

from __future__ import annotations

from ...._core.device import DeviceLike
from ...._core.dtypes import DTypeLike
from ...._ops.exports import cat
from ...._ops.normalization.batch_norm import check_untracked
from ...._ops.normalization.standardize import check_channels, signature_of
from ...._ops.precision import widened
from ...._tensor import Tensor
from ....distributed import ProcessGroup, get_world_size, is_initialized
from ....distributed._groups import resolve
from ....distributed._sum_over_ranks import sum_over_ranks
from ..module import Module
from .batch_norm import _BatchNorm


class SyncBatchNorm(_BatchNorm):
    """Batch normalisation of ``(N, C, *)`` whose batch is that of all the ranks together.

    The formula is that of ``BatchNorm1d``. The ranks' batches may differ in size, or be empty. In
    evaluation mode, and without a process group, it is ordinary batch normalisation.

    Args:
        process_group: The ranks that share their statistics; by default, all.

    Example:
        >>> model = nn.Sequential(nn.Conv2d(3, 8, 3), nn.BatchNorm2d(8))
        >>> type(nn.SyncBatchNorm.convert_sync_batchnorm(model)[1]).__name__
        'SyncBatchNorm'
    """

    def __init__(
        self,
        num_features: int,
        eps: float = 1e-5,
        momentum: float | None = 0.1,
        affine: bool = True,
        track_running_stats: bool = True,
        process_group: ProcessGroup | None = None,
        device: DeviceLike | None = None,
        dtype: DTypeLike | None = None,
        *,
        bias: bool = True,
    ) -> None:
        super().__init__(
            num_features, eps, momentum, affine, track_running_stats, device, dtype, bias=bias
        )
        self.process_group = process_group

    def _check_input_dim(self, input: Tensor) -> None:
        if input.ndim < 2:
            raise ValueError(f"expected at least 2D input (got {input.ndim}D input)")

    def forward(self, input: Tensor) -> Tensor:
        if not (self.training and is_initialized() and get_world_size(self.process_group) > 1):
            return super().forward(input)
        self._check_input_dim(input)
        running = self.running_mean, self.running_var
        check_channels("SyncBatchNorm", *signature_of(input, self.weight, self.bias, *running))
        check_untracked("SyncBatchNorm", *running)
        group, x = resolve(self.process_group), widened(input)
        axes, shape = (0, *range(2, x.ndim)), (x.shape[1], *[1] * (x.ndim - 2))
        # The count travels with the sums, in float64 so that it stays exact.
        sums = x.sum(axes).double()
        totals = sum_over_ranks(cat([sums, sums.new_tensor([x.numel() // len(sums)])]), group)
        count = int(totals[-1].item())
        if count == 1:
            raise ValueError(
                "Expected more than 1 value per channel over all ranks when training, got input "
                f"size {input.shape}"
            )
        mean = (totals[:-1] / max(count, 1)).to(x.dtype)
        centred = x - mean.view(shape)
        variance = sum_over_ranks(centred.square().sum(axes), group) / max(count, 1)
        self._track(mean.detach(), variance.detach(), count)
        scale = (variance + self.eps).rsqrt()
        output = centred * (scale if self.weight is None else scale * self.weight).view(shape)
        return (output if self.bias is None else output + self.bias.view(shape)).to(input.dtype)

    def _track(self, mean: Tensor, variance: Tensor, count: int) -> None:
        if not self.track_running_stats or self.running_mean is None:
            return
        self.num_batches_tracked.add_(1)
        momentum = 1 / float(self.num_batches_tracked) if self.momentum is None else self.momentum
        if count:
            unbiased = variance * (count / (count - 1))
            for running, value in ((self.running_mean, mean), (self.running_var, unbiased)):
                running.data.copy_(running * (1 - momentum) + value * momentum)

    @classmethod
    def convert_sync_batchnorm(
        cls, module: Module, process_group: ProcessGroup | None = None
    ) -> Module:
        """The model with each batch norm replaced by one of these, on the same tensors."""
        converted = module
        if isinstance(module, _BatchNorm):
            settings = module.eps, module.momentum, module.affine, module.track_running_stats
            converted = cls(module.num_features, *settings, process_group)
            converted._parameters.update(module._parameters)
            converted._buffers.update(module._buffers)
            converted.training = module.training
        for name, child in list(module._modules.items()):
            if child is not None:
                converted.add_module(name, cls.convert_sync_batchnorm(child, process_group))
        return converted
