"""The layer of gated recurrent units."""

from typing import TYPE_CHECKING, Any

from ...._core.device import DeviceLike
from ...._core.dtypes import DTypeLike
from .rnn_base import RNNBase


class GRU(RNNBase):
    r"""A gated recurrent unit along a sequence: ``output, h = gru(input, h)``.

    .. math::

        r &= \sigma(W_{ir} x_t + b_{ir} + W_{hr} h_{t-1} + b_{hr}) \\
        z &= \sigma(W_{iz} x_t + b_{iz} + W_{hz} h_{t-1} + b_{hz}) \\
        n &= \tanh(W_{in} x_t + b_{in} + r \, (W_{hn} h_{t-1} + b_{hn})) \\
        h_t &= (1 - z) \, n + z \, h_{t-1}

    The input is ``(L, [N,] input_size)`` or a ``PackedSequence``. With ``D`` directions, the output
    is the last layer's :math:`h_t`, as ``(L, [N,] D * hidden_size)``. ``h`` is
    ``(D * num_layers, [N,] hidden_size)``: zeros, if none is given.

    Args:
        *args, **kwargs: ``input_size, hidden_size, num_layers=1, bias=True, batch_first=False,
            dropout=0.0, bidirectional=False, device=None, dtype=None``.
        input_size: The features of the input.
        hidden_size: The features of the state.
        num_layers: How many layers, each reading the output of the one before.
        bias: Whether to learn biases.
        batch_first: Input and output, but not the states, have ``N`` first.
        dropout: The share to drop between layers, in training.
        bidirectional: Each layer also reads the sequence backward.

    Example:
        >>> output, h = nn.GRU(3, 4, batch_first=True)(torch.ones(8, 5, 3))
        >>> output.shape, h.shape
        (torch.Size([8, 5, 4]), torch.Size([1, 8, 4]))
    """

    if TYPE_CHECKING:  # for editors; at run time the signature is PyTorch's

        def __init__(
            self,
            input_size: int,
            hidden_size: int,
            num_layers: int = 1,
            bias: bool = True,
            batch_first: bool = False,
            dropout: float = 0.0,
            bidirectional: bool = False,
            *,
            device: DeviceLike | None = None,
            dtype: DTypeLike | None = None,
        ) -> None: ...

    else:

        def __init__(self, *args: Any, **kwargs: Any) -> None:
            super().__init__("GRU", *args, **kwargs)
