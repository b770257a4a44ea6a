"""The layer of gated recurrent units."""

from typing import Any

from .rnn_base import RNNBase


class GRU(RNNBase):
    """``GRUCell`` along a sequence: :math:`h_t = (1 - z) n + z h_{t-1}`.

    See ``RNNBase`` for the arguments after ``mode``, and the shapes.

    Example:
        >>> output, h = nn.GRU(3, 4, batch_first=True)(torch.ones(8, 5, 3))
        >>> output.shape, h.shape
        (torch.Size([8, 5, 4]), torch.Size([1, 8, 4]))
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__("GRU", *args, **kwargs)
