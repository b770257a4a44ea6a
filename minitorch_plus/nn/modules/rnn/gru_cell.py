"""One step of gated recurrent units."""

from __future__ import annotations

from ...._core.device import DeviceLike
from ...._core.dtypes import DTypeLike
from ...._tensor import Tensor
from .rnn_cell_base import RNNCellBase


class GRUCell(RNNCellBase):
    r""":math:`h' = (1 - z) n + z h`, where :math:`n = \tanh(a_n + r b_n)`.

    :math:`a = W_{ih} x + b_{ih}` and :math:`b = W_{hh} h + b_{hh}` have three parts each, and
    :math:`r = \sigma(a_r + b_r)`, :math:`z = \sigma(a_z + b_z)`. ``x`` is ``([N,] input_size)``,
    and ``h`` is ``([N,] hidden_size)``: zeros by default.

    Example:
        >>> nn.GRUCell(3, 4)(torch.ones(8, 3)).shape
        torch.Size([8, 4])
    """

    def __init__(
        self,
        input_size: int,
        hidden_size: int,
        bias: bool = True,
        device: DeviceLike | None = None,
        dtype: DTypeLike | None = None,
    ) -> None:
        super().__init__(input_size, hidden_size, bias, 3, device, dtype)

    def forward(self, input: Tensor, hx: Tensor | None = None) -> Tensor:
        return self._step("GRU", input, [hx])[0]
