"""The ``LayerNorm`` layer."""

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


class LayerNorm(Module):
    r"""Normalises each sample over its last dimensions, and keeps the shape.

    .. math::

        y = \frac{x - \mathrm{E}[x]}{\sqrt{\mathrm{Var}[x] + \epsilon}} \, \gamma + \beta

    The input is ``(*, *normalized_shape)``. The variance is the biased one, and training and
    evaluation are alike.

    Args:
        normalized_shape: The sizes of those dimensions.
        eps: Added to the variance.
        elementwise_affine: Learn a weight and a bias of that shape.
        bias: With ``elementwise_affine``, whether there is a bias.

    Example:
        >>> nn.LayerNorm(3)(torch.tensor([1.0, 2.0, 3.0])).detach()
        tensor([-1.2247,  0.0000,  1.2247])
    """

    weight: Parameter = shortcut()
    bias: Parameter = shortcut()

    def __init__(
        self,
        normalized_shape: Sizes,
        eps: float = 1e-5,
        elementwise_affine: bool = True,
        bias: bool = True,
        device: DeviceLike | None = None,
        dtype: DTypeLike | None = None,
    ) -> None:
        super().__init__()
        self.normalized_shape = int_tuple((listed(normalized_shape),), "normalized_shape")
        self.eps = eps
        self.elementwise_affine = elementwise_affine
        add_affine(
            self,
            self.normalized_shape,
            device,
            dtype,
            weight=elementwise_affine,
            bias=elementwise_affine and bias,
        )
        self.reset_parameters()

    def reset_parameters(self) -> None:
        """Sets the weight to 1 and the bias to 0."""
        reset_affine(self.weight, self.bias)

    def forward(self, input: Tensor) -> Tensor:
        return F.layer_norm(input, self.normalized_shape, self.weight, self.bias, self.eps)

    def extra_repr(self) -> str:
        return (
            f"{self.normalized_shape}, eps={self.eps}, "
            f"elementwise_affine={self.elementwise_affine}, bias={self.bias is not None}"
        )
