"""The base of ``RNN``, ``LSTM`` and ``GRU``."""

from __future__ import annotations

import numbers
import warnings
from collections.abc import Sequence
from typing import Any

from ...._core import state
from ...._core.device import DeviceLike
from ...._core.dtypes import DTypeLike
from ...._ops.arguments import as_int
from ...._ops.exports import cat, empty, stack
from ...._ops.recurrent.layer import run_layer
from ...._ops.recurrent.recurrence import GATES
from ...._tensor import Tensor
from ... import functional as F
from ...parameter import Parameter
from ...utils.rnn import PackedSequence
from ..module import Module
from .rnn_cell_base import reset_by_hidden_size

_USUAL = {
    "proj_size": 0,
    "num_layers": 1,
    "bias": True,
    "batch_first": False,
    "dropout": 0,
    "bidirectional": False,
}


class RNNBase(Module):
    """A stack of recurrent layers. Calling it gives ``(output, last state)``.

    The input is ``(L, [N,] input_size)`` or a ``PackedSequence``. With ``D`` directions, the output
    is ``(L, [N,] D * hidden_size)``, and a state is ``(D * num_layers, [N,] hidden_size)``: zeros,
    if none is given.

    Args:
        mode: ``"RNN_TANH"``, ``"RNN_RELU"``, ``"LSTM"`` or ``"GRU"``.
        input_size: The features of the input.
        hidden_size: The features of the state.
        num_layers: How many layers, each reading the output of the one before.
        bias: Whether to learn biases.
        batch_first: Input and output, but not the states, have ``N`` first.
        dropout: The share to drop between layers, in training.
        bidirectional: Each layer also reads the sequence backward.
        proj_size: If above 0, an LSTM projects ``h`` down to this size.

    Example:
        >>> isinstance(nn.LSTM(3, 4), nn.RNNBase)
        True
    """

    def __init__(
        self,
        mode: str,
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
    ) -> None:
        super().__init__()
        _check_settings(mode, input_size, hidden_size, num_layers, dropout, proj_size)
        self.mode = mode
        self.input_size = input_size
        self.hidden_size = hidden_size
        self.num_layers = num_layers
        self.bias = bias
        self.batch_first = batch_first
        self.dropout = float(dropout)
        self.bidirectional = bidirectional
        self.proj_size = proj_size
        self._all_weights: list[list[str]] = []
        for layer in range(num_layers):
            for suffix in ("", "_reverse")[: 1 + bool(bidirectional)]:
                shapes = {f"{k}_l{layer}{suffix}": v for k, v in self._shapes(layer).items()}
                self._all_weights.append(list(shapes))
                for name, shape in shapes.items():
                    setattr(self, name, Parameter(empty(shape, device=device, dtype=dtype)))
        self._flat_weights_names = [name for names in self._all_weights for name in names]
        self.reset_parameters()

    def _shapes(self, layer: int) -> dict[str, tuple[int, ...]]:
        gates, shown = GATES[self.mode] * self.hidden_size, self.proj_size or self.hidden_size
        inputs = shown * (1 + bool(self.bidirectional)) if layer else self.input_size
        return {
            "weight_ih": (gates, inputs),
            "weight_hh": (gates, shown),
            **({"bias_ih": (gates,), "bias_hh": (gates,)} if self.bias else {}),
            **({"weight_hr": (shown, self.hidden_size)} if self.proj_size else {}),
        }

    def reset_parameters(self) -> None:
        """Draws every parameter afresh."""
        reset_by_hidden_size(self)

    def flatten_parameters(self) -> None:
        """A hint that has no effect: no kernel here needs the weights in one block."""

    @property
    def all_weights(self) -> list[list[Parameter]]:
        """The parameters of each direction of each layer."""
        return [[getattr(self, name) for name in names] for names in self._all_weights]

    @property
    def _flat_weights(self) -> list[Parameter | None]:
        return [getattr(self, name, None) for name in self._flat_weights_names]

    def __getstate__(self) -> dict[str, Any]:
        return {**super().__getstate__(), "_flat_weights": self._flat_weights}  # PyTorch reads it

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__({k: v for k, v in state.items() if k != "_flat_weights"})

    def forward(self, input: Any, hx: Any = None) -> tuple[Any, Any]:
        output: Any
        if isinstance(input, PackedSequence):
            sizes = input.batch_sizes if state.exporting else input.batch_sizes.tolist()
            order = input.sorted_indices
            self._check_input(input.data, (2,))
            states = _reordered(self._first_states(hx, input.data, [as_int(sizes[0])]), order)
            rows, states = self._run_layers(input.data, sizes, states)
            output, states = input._replace(data=rows), _reordered(states, input.unsorted_indices)
        else:
            self._check_input(input, (2, 3))
            swap = self.batch_first and input.ndim == 3
            x = input.transpose(0, 1) if swap else input
            length, *batch, _ = x.shape
            if not length:
                raise RuntimeError(f"Expected sequence length above 0, in {list(input.shape)}")
            states = self._first_states(hx, x, batch)
            states = states if batch else [state.unsqueeze(1) for state in states]
            rows, states = self._run_layers(x.flatten(0, -2), length, states)
            output = rows.view(length, *batch, rows.shape[1])
            output = output.transpose(0, 1) if swap else output
            states = states if batch else [state.squeeze(1) for state in states]
        return output, tuple(states) if self.mode == "LSTM" else states[0]

    def _check_input(self, input: Tensor, ranks: tuple[int, ...]) -> None:
        name, shape = type(self).__name__, list(input.shape)
        if input.ndim not in ranks:
            raise ValueError(f"{name}: Expected input to be 2D or 3D, got shape {shape}")
        if shape[-1] != self.input_size:
            raise RuntimeError(
                f"input.size(-1) must be equal to input_size. Expected {self.input_size}, "
                f"got {shape[-1]} (shape {shape})"
            )
        given, wanted = input.dtype, next(self.parameters(), input).dtype
        if given != wanted and min(given.itemsize, wanted.itemsize) > 2:  # autocast mixes halves
            raise ValueError(f"{name}: the input is {given} but the weights are {wanted}")

    def _first_states(self, hx: Any, like: Tensor, batch: Sequence[int]) -> list[Tensor]:
        sizes = [self.proj_size or self.hidden_size, self.hidden_size][: 1 + (self.mode == "LSTM")]
        shapes = [(len(self._all_weights), *batch, size) for size in sizes]
        if hx is None:
            return [like.new_zeros(shape) for shape in shapes]
        states = list(hx) if self.mode == "LSTM" else [hx]
        if (given := [tuple(state.shape) for state in states]) != shapes:
            raise RuntimeError(f"Expected hidden size {shapes}, got {given}")
        return states

    def _run_layers(
        self, rows: Tensor, sizes: list[int] | int, states: list[Tensor]
    ) -> tuple[Tensor, list[Tensor]]:
        directions, finals = 1 + bool(self.bidirectional), []
        for layer in range(self.num_layers):
            rows = F.dropout(rows, self.dropout, self.training) if layer else rows
            outputs = []
            for direction in range(directions):
                place = layer * directions + direction
                weights = {n.split("_l")[0]: getattr(self, n) for n in self._all_weights[place]}
                first = [state[place] for state in states]
                output, *last = run_layer(self.mode, rows, sizes, bool(direction), first, **weights)
                outputs.append(output)
                finals.append(last)
            rows = cat(outputs, 1) if self.bidirectional else outputs[0]
        return rows, [stack(column) for column in zip(*finals, strict=True)]

    def extra_repr(self) -> str:
        unusual = [f"{k}={getattr(self, k)}" for k in _USUAL if getattr(self, k) != _USUAL[k]]
        return ", ".join([str(self.input_size), str(self.hidden_size), *unusual])


def _reordered(states: list[Tensor], order: Tensor | None) -> list[Tensor]:
    return states if order is None else [state.index_select(1, order) for state in states]


def _check_settings(
    mode: str, input_size: int, hidden_size: int, num_layers: int, dropout: Any, proj_size: int
) -> None:
    if mode not in GATES:
        raise ValueError(f"Unrecognized RNN mode: {mode}")
    sizes = {"input_size": input_size, "hidden_size": hidden_size, "num_layers": num_layers}
    for name, size in sizes.items():
        if not isinstance(size, numbers.Integral):
            raise TypeError(f"{name} should be of type int, got: {size!r}")
        if size <= 0:
            raise ValueError(f"{name} must be greater than zero, not {size}")
    if (
        isinstance(dropout, bool)
        or not isinstance(dropout, numbers.Real)
        or not 0 <= float(dropout) <= 1
    ):
        raise ValueError(f"dropout should be a number in range [0, 1], not {dropout!r}")
    if dropout and num_layers == 1:
        warnings.warn(f"dropout={dropout} acts between layers, and num_layers=1", stacklevel=4)
    if proj_size and mode != "LSTM":
        raise ValueError(f"proj_size={proj_size} is only supported for LSTM, not RNN or GRU")
    if not 0 <= proj_size < hidden_size:
        raise ValueError(f"proj_size must be from 0 to below {hidden_size=}, not {proj_size}")
