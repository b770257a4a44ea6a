"""The layer of gated recurrent units."""

from typing import TYPE_CHECKING, Any

from ...._core.device import DeviceLike
from ...._core.dtypes import DTypeLike
from .rnn_base import RNNBase


class GRU(RNNBase):
    """``GRUCell`` along a sequence: :math:`h_t = (1 - z) n + z h_{t-1}`.

    See ``RNNBase`` for the arguments after ``mode``, and the shapes.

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
