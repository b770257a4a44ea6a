"""A table of a model's layers."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from typing import Any

from ..._tensor import Tensor
from ...autograd import no_grad
from ...utils.flop_counter import FlopCounterMode
from ..modules.module import Module
from ._layer_summary import LayerSummary
from ._model_summary import ModelSummary
from ._training_mode import training_mode


def summary(model: Module, example_input: Any, *more_inputs: Any, **keywords: Any) -> ModelSummary:
    """Runs a model once, and lists its layers with their output shapes, parameters and flops.

    The run is in evaluation mode and without gradients, so it changes no running statistics.

    Args:
        model: Any module.
        example_input: Its argument, or a plain tuple of its arguments.
        more_inputs: Further arguments.
        keywords: Its keyword arguments.

    Returns:
        A string, with ``rows``, ``total_params``, ``trainable_params`` and ``total_flops``.

    Example:
        >>> nn.utils.summary(nn.Linear(4, 3), torch.zeros(2, 4)).total_params
        15
    """
    if not isinstance(model, Module):
        raise TypeError(f"summary() takes a Module, not {type(model).__name__}")
    inputs = example_input if type(example_input) is tuple else (example_input,)
    calls = _traced(model, (*inputs, *more_inputs), keywords)
    layers = {id(layer): (name, layer) for name, layer in model.named_modules()}
    called = {key for key, _, _ in calls}
    calls += [[key, None, 0] for key in layers if key not in called]
    rows = []
    for key, shape, flops in calls:
        name, layer = layers[key]
        own = _count(list(layer.parameters(recurse=False)))
        if own or key in called:
            rows.append(LayerSummary(name, type(layer).__name__, shape, own, flops))
    total = _count(list(model.parameters()))
    trainable = _count([param for param in model.parameters() if param.requires_grad])
    result = ModelSummary(_table(rows, total, trainable))
    result.rows, result.total_params, result.trainable_params = rows, total, trainable
    result.total_flops = sum(row.flops for row in rows)
    return result


def _traced(model: Module, args: Sequence[Any], kwargs: dict[str, Any]) -> list[list[Any]]:
    """The identity, output shape and own flops of each layer that runs, in order of starting."""
    calls: list[list[Any]] = []
    running: list[list[Any]] = []
    counter, booked = FlopCounterMode(display=False), 0

    def book() -> None:
        nonlocal booked
        if running:
            running[-1][2] += counter.get_total_flops() - booked
        booked = counter.get_total_flops()

    def before(layer: Module, inputs: Any) -> None:
        book()
        calls.append([id(layer), None, 0])
        running.append(calls[-1])

    def after(layer: Module, inputs: Any, output: Any) -> None:
        book()
        while running[-1][0] != id(layer):  # a child that raised
            running.pop()
        running.pop()[1] = _shape_of(output)

    with ExitStack() as hooks, training_mode(model, False), no_grad(), counter:
        for layer in model.modules():
            hooks.callback(layer.register_forward_pre_hook(before).remove)
            hooks.callback(layer.register_forward_hook(after).remove)
        model(*args, **kwargs)
    return calls


def _shape_of(output: Any) -> Any:
    if isinstance(output, Tensor):
        return list(output.shape)
    if isinstance(output, Mapping):
        return {key: _shape_of(value) for key, value in output.items()}
    return tuple(map(_shape_of, output)) if isinstance(output, tuple | list) else None


def _count(params: Sequence[Tensor]) -> int:
    return sum(param.numel() for param in params if not hasattr(param, "materialize"))


def _table(rows: Sequence[LayerSummary], total: int, trainable: int) -> str:
    cells = [("Layer", "Type", "Output shape", "Params", "Flops")]
    for name, kind, shape, params, flops in rows:
        shown = "-" if shape is None else str(shape)
        cells.append((name or "(model)", kind, shown, f"{params:,}", f"{flops:,}"))
    a, b, c, d, e = (max(map(len, column)) for column in zip(*cells, strict=True))
    head, *body = (f"{v:{a}}  {w:{b}}  {x:{c}}  {y:>{d}}  {z:>{e}}" for v, w, x, y, z in cells)
    rule = "-" * len(head)
    totals = f"Total params: {total:,}", f"Trainable params: {trainable:,}"
    arithmetic = f"Total flops: {sum(row.flops for row in rows):,}"
    return "\n".join([head, rule, *body, rule, *totals, arithmetic])
