"""One step of long short-term memory."""

from __future__ import annotations

from ...._core.device import DeviceLike
from ...._core.dtypes import DTypeLike
from ...._tensor import Tensor
from .rnn_cell_base import RNNCellBase


class LSTMCell(RNNCellBase):
    r""":math:`c' = \sigma(f) c + \sigma(i) \tanh(g)` and :math:`h' = \sigma(o) \tanh(c')`.

    :math:`i, f, g, o` are the quarters of :math:`W_{ih} x + b_{ih} + W_{hh} h + b_{hh}`. ``x`` is
    ``([N,] input_size)``, and ``h`` and ``c`` are ``([N,] hidden_size)``: zeros by default.

    Example:
        >>> h, c = nn.LSTMCell(3, 4)(torch.ones(8, 3))
        >>> h.shape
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
        super().__init__(input_size, hidden_size, bias, 4, device, dtype)

    def forward(
        self, input: Tensor, hx: tuple[Tensor, Tensor] | None = None
    ) -> tuple[Tensor, Tensor]:
        given_h, given_c = (None, None) if hx is None else hx
        h, c = self._step("LSTM", input, [given_h, given_c])
        return h, c
