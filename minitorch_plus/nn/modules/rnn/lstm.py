"""The long short-term memory layer."""

from typing import TYPE_CHECKING, Any

from ...._core.device import DeviceLike
from ...._core.dtypes import DTypeLike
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
