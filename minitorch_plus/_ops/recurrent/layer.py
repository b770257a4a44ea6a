"""Runs one direction of one recurrent layer."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..._core.dtypes import float32
from ..._dispatch import Tensor, bind_several, public
from ..._dispatch.overriding.offer import overridable
from ..._transforms.autocast import active_autocast, without_autocast
from ..._transforms.autocast_rules import cast_floats
from ..products.linear import linear
from .elman import Elman
from .gru import Gru
from .lstm import Lstm


@overridable
def run_layer(
    mode: str, rows: Tensor, batch_sizes: Sequence[int] | int, reverse: bool,
    states: Sequence[Tensor],
    *weights: Any, cell: bool = False, **named: Any,
) -> Sequence[Tensor]:  # fmt: skip
    """``recurrent_layer``. Autocast on a CPU doesn't round the state of a GRU or an LSTM cell."""
    spared = mode == "GRU" or (cell and mode == "LSTM")
    if not (spared and rows.is_cpu and active_autocast("cpu")):
        return recurrent_layer(mode, rows, batch_sizes, reverse, states, *weights, **named)
    arguments = rows, batch_sizes, reverse, states, *weights
    arguments, named = cast_floats((arguments, named), "cpu", float32)
    results = without_autocast(recurrent_layer, mode, *arguments, **named)
    return [result.to(states[-1].dtype) for result in results]


@public
def recurrent_layer(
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
) -> Sequence[Tensor]:
    """The output rows and the last states, for ``rows`` that are packed by ``batch_sizes``.

    An int in their place is a number of steps, each of which has the whole batch.
    """
    steps = _steps(batch_sizes, len(rows), len(states[0]), reverse)
    if mode != "GRU" and bias_hh is not None:  # only a GRU's reset gate comes between the two
        bias_ih = bias_hh if bias_ih is None else bias_ih + bias_hh
    x = linear(rows, weight_ih, bias_ih)
    extra = {"GRU": [bias_hh], "LSTM": [weight_hr]}.get(mode, [])
    inputs: list[Any] = [x, *states, weight_hh, *extra]
    op = (Gru if mode == "GRU" else Lstm if extra else Elman)(mode)
    if not x._dtype._narrow:
        return bind_several(op, *inputs, steps)[: -op.by_products]
    op.infer(x._spec, *[t if t is None else t._spec for t in inputs[1:]], None)  # casts hide dtypes
    results = bind_several(op, *(t if t is None else t.float() for t in inputs), steps)
    return [result.to(x._dtype) for result in results[: -op.by_products]]


def _steps(batch_sizes: Sequence[int] | int, rows: int, batch: int, reverse: bool) -> Any:
    if isinstance(batch_sizes, int):
        batch_sizes = [batch] * batch_sizes
    if sum(batch_sizes) != rows or not 0 <= min(batch_sizes) <= max(batch_sizes) <= batch:
        raise RuntimeError(
            f"batch sizes {list(batch_sizes)} don't fit {rows} rows of {batch} states"
        )
    counts = np.array(batch_sizes, np.int64)
    steps = np.empty((len(counts), 2), np.int64)
    steps[:, 0], steps[:, 1] = counts.cumsum() - counts, counts
    return steps[::-1].copy() if reverse else steps
