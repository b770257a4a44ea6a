"""Recurrent layers, whose ONNX operators take sequences of any length."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..._dispatch import Tensor
from ..._ops.recurrent.layer import recurrent_layer
from ..._ops.shaping.cat import cat
from .operator import operator
from .tables import rewrites

# The operator, which of our gates it takes in turn, and its attributes.
_MODES: dict[str, tuple[str, list[int], dict[str, Any]]] = {
    "LSTM": ("LSTM", [0, 3, 1, 2], {}),
    "GRU": ("GRU", [1, 0, 2], {"linear_before_reset": 1}),
    "RNN_TANH": ("RNN", [0], {"activations": ("Tanh",)}),
    "RNN_RELU": ("RNN", [0], {"activations": ("Relu",)}),
}


@rewrites(recurrent_layer)
def _recurrent_layer(
    mode: str,
    rows: Tensor,
    batch_sizes: Sequence[int] | int,
    reverse: bool,
    states: Sequence[Tensor],
    weight_ih: Tensor,
    weight_hh: Tensor,
    bias_ih: Tensor | None = None,
    bias_hh: Tensor | None = None,
    weight_hr: Tensor | None = None,
) -> Any:
    if weight_hr is not None or not isinstance(batch_sizes, int):
        return NotImplemented  # and so is unrolled
    op_type, order, attributes = _MODES[mode]
    steps, (batch, size) = batch_sizes, states[0].shape

    def gates(weight: Tensor) -> Tensor:
        parts = weight.chunk(len(order))
        return cat([parts[at] for at in order])[None]

    bias = None if bias_ih is None or bias_hh is None else cat([gates(bias_ih), gates(bias_hh)], 1)
    x, firsts = rows.reshape(steps, batch, rows.shape[1]), [state[None] for state in states]
    outputs, *lasts = operator(
        op_type,
        [x, gates(weight_ih), gates(weight_hh), bias, None, *firsts],
        [(steps, 1, batch, size), *[first.shape for first in firsts]],
        hidden_size=size,
        direction="reverse" if reverse else "forward",
        **attributes,
    )
    return [outputs.view(steps * batch, size), *[last[0] for last in lasts]]
