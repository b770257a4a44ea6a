"""The long short-term memory layer."""

from typing import Any

from .rnn_base import RNNBase


class LSTM(RNNBase):
    r"""``LSTMCell`` along a sequence: ``output, (h, c) = lstm(input, (h, c))``.

    :math:`c_t = \sigma(f) c_{t-1} + \sigma(i) \tanh(g)` and :math:`h_t = \sigma(o) \tanh(c_t)`.
    See ``RNNBase`` for the arguments after ``mode``, and the shapes.

    Example:
        >>> output, (h, c) = nn.LSTM(3, 4, bidirectional=True)(torch.ones(5, 8, 3))
        >>> output.shape, c.shape
        (torch.Size([5, 8, 8]), torch.Size([2, 8, 4]))
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__("LSTM", *args, **kwargs)
