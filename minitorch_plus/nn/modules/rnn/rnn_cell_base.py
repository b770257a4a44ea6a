"""The base of the recurrent cells."""

from __future__ import annotations

import math
from collections.abc import Sequence

from ...._core.device import DeviceLike
from ...._core.dtypes import DTypeLike
from ...._ops.exports import empty
from ...._ops.recurrent.layer import run_layer
from ...._tensor import Tensor
from ... import init
from ...parameter import Parameter
from ..linear.linear import bias_like
from ..module import Module


class RNNCellBase(Module):
    r"""The weights of one time step of a recurrent layer.

    ``weight_ih`` is ``(num_chunks * hidden_size, input_size)``, and ``weight_hh`` is
    ``(num_chunks * hidden_size, hidden_size)``. All start uniform within
    :math:`\pm 1 / \sqrt{\text{hidden\_size}}`.

    Args:
        input_size: The features of the input.
        hidden_size: The features of the state.
        bias: Whether to learn ``bias_ih`` and ``bias_hh``.
        num_chunks: The number of gates.

    Example:
        >>> nn.RNNCellBase(3, 4, bias=True, num_chunks=2).weight_ih.shape
        torch.Size([8, 3])
    """

    def __init__(
        self,
        input_size: int,
        hidden_size: int,
        bias: bool,
        num_chunks: int,
        device: DeviceLike | None = None,
        dtype: DTypeLike | None = None,
    ) -> None:
        super().__init__()
        self.input_size = input_size
        self.hidden_size = hidden_size
        self.bias = bias
        gates = num_chunks * hidden_size
        self.weight_ih = Parameter(empty(gates, input_size, device=device, dtype=dtype))
        self.weight_hh = Parameter(empty(gates, hidden_size, device=device, dtype=dtype))
        self.register_parameter("bias_ih", bias_like(self.weight_ih, gates, bias))
        self.register_parameter("bias_hh", bias_like(self.weight_hh, gates, bias))
        self.reset_parameters()

    def reset_parameters(self) -> None:
        """Draws every parameter afresh."""
        reset_by_hidden_size(self)

    def _step(self, mode: str, input: Tensor, given: Sequence[Tensor | None]) -> list[Tensor]:
        shape = (*input.shape[:-1], self.hidden_size)
        states = [input.new_zeros(shape) if state is None else state for state in given]
        shapes = [list(tensor.shape) for tensor in (input, *states)]
        if any(len(sizes) not in (1, 2) for sizes in shapes):
            raise ValueError(f"{type(self).__name__}: Expected 1D or 2D tensors, got {shapes}")
        if any(state.shape != shape for state in states):
            raise RuntimeError(f"Expected hidden size {list(shape)}, got {shapes[1:]}")
        rows, *states = (x if input.ndim == 2 else x[None] for x in (input, *states))
        weights = self.weight_ih, self.weight_hh, self.bias_ih, self.bias_hh
        _, *states = run_layer(mode, rows, 1, False, states, *weights, cell=True)
        return states if input.ndim == 2 else [state[0] for state in states]

    def extra_repr(self) -> str:
        text = f"{self.input_size}, {self.hidden_size}"
        text += "" if self.bias is True else f", bias={self.bias}"
        nonlinearity = self.__dict__.get("nonlinearity", "tanh")
        return text if nonlinearity == "tanh" else f"{text}, nonlinearity={nonlinearity}"


def reset_by_hidden_size(module: Module) -> None:
    """Draws all the parameters uniformly within one over the root of ``hidden_size``."""
    bound = 1 / math.sqrt(module.hidden_size) if module.hidden_size else 0
    for parameter in module.parameters():
        init.uniform_(parameter, -bound, bound)


def elman_mode(nonlinearity: str, error: type[Exception]) -> str:
    """The ``mode`` of a plain recurrence."""
    if nonlinearity not in ("tanh", "relu"):
        raise error(f"Unknown nonlinearity {nonlinearity!r}. Select from 'tanh' or 'relu'.")
    return f"RNN_{nonlinearity.upper()}"
