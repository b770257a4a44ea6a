"""The plain recurrent layer."""

from typing import Any

from .rnn_base import RNNBase
from .rnn_cell_base import elman_mode


class RNN(RNNBase):
    r""":math:`h_t = \tanh(W_{ih} x_t + b_{ih} + W_{hh} h_{t-1} + b_{hh})`, along a sequence.

    Call it as ``output, h = rnn(input, h)``. The input is ``(L, [N,] input_size)`` or a
    ``PackedSequence``. With ``D`` directions, the output is ``(L, [N,] D * hidden_size)``, and
    ``h`` is ``(D * num_layers, [N,] hidden_size)``: zeros, if none is given.

    Args:
        nonlinearity: ``"tanh"`` or ``"relu"``.
        *args, **kwargs: ``bias=True, batch_first=False, dropout=0.0, bidirectional=False,
            device=None, dtype=None``.
        bias: Whether to learn biases.
        batch_first: Input and output, but not the states, have ``N`` first.
        dropout: The share to drop between layers, in training.
        bidirectional: Each layer also reads the sequence backward.

    Example:
        >>> output, h = nn.RNN(3, 4, num_layers=2)(torch.ones(5, 8, 3))
        >>> output.shape, h.shape
        (torch.Size([5, 8, 4]), torch.Size([2, 8, 4]))
    """

    def __init__(
        self,
        input_size: int,
        hidden_size: int,
        num_layers: int = 1,
        nonlinearity: str = "tanh",
        *args: Any,
        **kwargs: Any,
    ) -> None:
        mode = elman_mode(nonlinearity, ValueError)
        super().__init__(mode, input_size, hidden_size, num_layers, *args, **kwargs)
        self.nonlinearity = nonlinearity
