"""The ``RMSNorm`` layer."""

from __future__ import annotations

from ...._core.device import DeviceLike
from ...._core.dtypes import DTypeLike
from ...._ops.arguments import Sizes, int_tuple
from ...._ops.spatial import listed
from ...._tensor import Tensor
from ... import functional as F
from ...parameter import Parameter
from ..affine import add_affine, reset_affine
from ..module import Module
from ..module.parameter_shortcut import shortcut


class RMSNorm(Module):
    r"""Divides by the root mean square over the last dimensions, and keeps the shape.

    .. math::

        y = \frac{x}{\sqrt{\mathrm{E}[x^2] + \epsilon}} \, \gamma

    The input is ``(*, *normalized_shape)``.

    Args:
        normalized_shape: The sizes of those dimensions.
        eps: Added to the mean square; the machine epsilon by default.
        elementwise_affine: Learn a weight of that shape.

    Example:
        >>> nn.RMSNorm(2)(torch.tensor([3.0, 4.0])).detach()
        tensor([0.8485, 1.1314])
    """

    weight: Parameter = shortcut()

    def __init__(
        self,
        normalized_shape: Sizes,
        eps: float | None = None,
        elementwise_affine: bool = True,
        device: DeviceLike | None = None,
        dtype: DTypeLike | None = None,
    ) -> None:
        super().__init__()
        self.normalized_shape = int_tuple((listed(normalized_shape),), "normalized_shape")
        self.eps = eps
        self.elementwise_affine = elementwise_affine
        add_affine(self, self.normalized_shape, device, dtype, weight=elementwise_affine)
        self.reset_parameters()

    def reset_parameters(self) -> None:
        """Sets the weight to 1."""
        reset_affine(self.weight)

    def forward(self, x: Tensor) -> Tensor:
        return F.rms_norm(x, self.normalized_shape, self.weight, self.eps)

    def extra_repr(self) -> str:
        return (
            f"{self.normalized_shape}, eps={self.eps}, elementwise_affine={self.elementwise_affine}"
        )
