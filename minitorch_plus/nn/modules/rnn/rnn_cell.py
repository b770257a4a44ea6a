"""One step of the plain recurrence."""

from __future__ import annotations

from ...._core.device import DeviceLike
from ...._core.dtypes import DTypeLike
from ...._tensor import Tensor
from .rnn_cell_base import RNNCellBase, elman_mode


class RNNCell(RNNCellBase):
    r""":math:`h' = \tanh(W_{ih} x + b_{ih} + W_{hh} h + b_{hh})`, or the same with ``"relu"``.

    ``x`` is ``([N,] input_size)``, and ``h`` is ``([N,] hidden_size)``: zeros by default.

    Args:
        nonlinearity: ``"tanh"`` or ``"relu"``.

    Example:
        >>> nn.RNNCell(3, 4)(torch.ones(8, 3)).shape
        torch.Size([8, 4])
    """

    def __init__(
        self,
        input_size: int,
        hidden_size: int,
        bias: bool = True,
        nonlinearity: str = "tanh",
        device: DeviceLike | None = None,
        dtype: DTypeLike | None = None,
    ) -> None:
        super().__init__(input_size, hidden_size, bias, 1, device, dtype)
        self.nonlinearity = nonlinearity

    def forward(self, input: Tensor, hx: Tensor | None = None) -> Tensor:
        return self._step(elman_mode(self.nonlinearity, RuntimeError), input, [hx])[0]
