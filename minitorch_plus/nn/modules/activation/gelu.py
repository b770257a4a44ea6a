"""The Gaussian error linear unit."""

from __future__ import annotations

from ...._tensor import Tensor
from ... import functional as F
from ..module import Module


class GELU(Module):
    r""":math:`x \Phi(x)`, where :math:`\Phi` is the normal CDF, element by element.

    Args:
        approximate: ``"tanh"`` estimates :math:`\Phi` with a hyperbolic tangent.

    Example:
        >>> nn.GELU()(torch.tensor([-1.0, 2.0]))
        tensor([-0.1587,  1.9545])
    """

    def __init__(self, approximate: str = "none") -> None:
        super().__init__()
        self.approximate = approximate

    def forward(self, input: Tensor) -> Tensor:
        return F.gelu(input, self.approximate)

    def extra_repr(self) -> str:
        return f"approximate={self.approximate!r}"
