"""The long short-term memory layer."""

from typing import TYPE_CHECKING, Any

from ...._core.device import DeviceLike
from ...._core.dtypes import DTypeLike
from .rnn_base import RNNBase


class LSTM(RNNBase):
    r"""A long short-term memory along a sequence: ``output, (h, c) = lstm(input, (h, c))``.

    .. math::

        i, f, g, o &= W_{ih} x_t + b_{ih} + W_{hh} h_{t-1} + b_{hh} \\
        c_t &= \sigma(f) \, c_{t-1} + \sigma(i) \tanh(g) \\
        h_t &= \sigma(o) \tanh(c_t)

    The input is ``(L, [N,] input_size)`` or a ``PackedSequence``. With ``D`` directions, the output
    is the last layer's :math:`h_t`, as ``(L, [N,] D * hidden_size)``. ``h`` and ``c`` are
    ``(D * num_layers, [N,] hidden_size)``: zeros, if none are given.

    Args:
        *args, **kwargs: ``input_size, hidden_size, num_layers=1, bias=True, batch_first=False,
            dropout=0.0, bidirectional=False, proj_size=0, device=None, dtype=None``.
        input_size: The features of the input.
        hidden_size: The features of the state.
        num_layers: How many layers, each reading the output of the one before.
        bias: Whether to learn biases.
        batch_first: Input and output, but not the states, have ``N`` first.
        dropout: The share to drop between layers, in training.
        bidirectional: Each layer also reads the sequence backward.
        proj_size: If above 0, a learned matrix takes :math:`h_t` down to this size, which the
            output and ``h`` then have.

    Example:
        >>> output, (h, c) = nn.LSTM(3, 4, bidirectional=True)(torch.ones(5, 8, 3))
        >>> output.shape, c.shape
        (torch.Size([5, 8, 8]), torch.Size([2, 8, 4]))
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
            proj_size: int = 0,
            device: DeviceLike | None = None,
            dtype: DTypeLike | None = None,
        ) -> None: ...

    else:

        def __init__(self, *args: Any, **kwargs: Any) -> None:
            super().__init__("LSTM", *args, **kwargs)
