"""Recurrent layers, whose ONNX operators take sequences of any length."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..._dispatch import Tensor
from ..._ops.creation.ranges import arange
from ..._ops.products.linear import linear
from ..._ops.recurrent.layer import recurrent_layer
from ..._ops.recurrent.lstm import Lstm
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
    batch_sizes: Sequence[int] | int | Tensor,
    reverse: bool,
    states: Sequence[Tensor],
    weight_ih: Tensor,
    weight_hh: Tensor,
    bias_ih: Tensor | None = None,
    bias_hh: Tensor | None = None,
    weight_hr: Tensor | None = None,
) -> Any:
    if weight_hr is not None and isinstance(batch_sizes, int):  # ONNX has no projection
        bias = None if bias_ih is None or bias_hh is None else bias_ih + bias_hh
        inputs, shown = linear(rows, weight_ih, bias).unflatten(0, (batch_sizes, -1)), []
        for x in inputs.unbind()[:: -1 if reverse else 1]:
            states = Lstm(mode).step(x, states[0], states[1], weight_hh, weight_hr)
            shown.append(states[0])
        return [cat(shown[:: -1 if reverse else 1]), *states]
    if weight_hr is not None or isinstance(batch_sizes, Sequence):
        return NotImplemented  # and so is unrolled
    op_type, order, attributes = _MODES[mode]
    (batch, size), features = states[0].shape, rows.shape[1]
    if isinstance(batch_sizes, int):
        x, used, lengths = rows.reshape(batch_sizes, batch, features), None, None
    else:  # the operators take padded sequences and their lengths
        used = arange(batch, device=batch_sizes.device) < batch_sizes[:, None]
        x = rows.new_zeros(*used.shape, features).masked_scatter(used[..., None], rows)
        lengths = used.sum(0).int()

    def gates(weight: Tensor) -> Tensor:
        parts = weight.chunk(len(order))
        return cat([parts[at] for at in order])[None]

    bias = None if bias_ih is None or bias_hh is None else cat([gates(bias_ih), gates(bias_hh)], 1)
    steps, firsts = x.shape[0], [state[None] for state in states]
    outputs, *lasts = operator(
        op_type,
        [x, gates(weight_ih), gates(weight_hh), bias, lengths, *firsts],
        [(steps, 1, batch, size), *[first.shape for first in firsts]],
        hidden_size=size,
        direction="reverse" if reverse else "forward",
        **attributes,
    )
    packed = outputs.view(steps * batch, size) if used is None else outputs[:, 0][used]
    return [packed, *[last[0] for last in lasts]]
