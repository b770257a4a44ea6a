"""The rectifier with a learned leak."""

from __future__ import annotations

from ...._core.device import DeviceLike
from ...._core.dtype import dtype as DType
from ...._ops.exports import empty
from ...._tensor import Tensor
from ... import functional as F
from ...init import constant_
from ...parameter import Parameter
from ..module import Module


class PReLU(Module):
    """:math:`x` if :math:`x > 0`, else :math:`a x`, where ``weight`` holds the slopes :math:`a`.

    The input may have any shape, which the output keeps.

    Args:
        num_parameters: 1 for a shared slope, or ``C`` for one per channel of ``(N, C, *)``.
        init: The slope to start from.

    Example:
        >>> activation = nn.PReLU()
        >>> activation(torch.tensor([-1.0, 2.0])).detach()
        tensor([-0.2500,  2.0000])
    """

    def __init__(
        self,
        num_parameters: int = 1,
        init: float = 0.25,
        device: DeviceLike | None = None,
        dtype: DType | None = None,
    ) -> None:
        super().__init__()
        self.num_parameters = num_parameters
        self.init = init
        self.weight = Parameter(empty(num_parameters, device=device, dtype=dtype))
        self.reset_parameters()

    def reset_parameters(self) -> None:
        """Sets every slope to ``init``."""
        constant_(self.weight, self.init)

    def forward(self, input: Tensor) -> Tensor:
        return F.prelu(input, self.weight)

    def extra_repr(self) -> str:
        return f"num_parameters={self.num_parameters}"
