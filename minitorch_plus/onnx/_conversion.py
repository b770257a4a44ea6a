"""From a model to its graph. Importing this imports ``onnx``."""

from __future__ import annotations

import copy
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import onnx

from .._ops.creation.from_data import as_tensor
from ..autograd import no_grad
from ..random import fork_rng
from ..testing import assert_close
from ._graph.value import Value
from ._graph.writing import Writing
from ._inputs import Inputs, renamed
from ._program import ONNXProgram
from ._sizes.symbol import Symbol
from ._tracing.exploring import explore
from ._tracing.fixed_sizes import FixedSizes
from ._tracing.subject import Subject, flat_outputs
from .errors import OnnxExporterError

OLDEST_OPSET = 11


def convert(
    model: Callable[..., Any],
    inputs: Inputs,
    output_names: Sequence[str],
    dynamic_axes: Mapping[str, Any],
    opset: int,
    folds: bool,
) -> Writing:
    newest = onnx.defs.onnx_opset_version()
    if type(opset) is not int or not OLDEST_OPSET <= opset <= newest:
        raise ValueError(f"opset_version must be from {OLDEST_OPSET} to {newest}, not {opset!r}")
    axes = {name: _named_axes(name, given) for name, given in dynamic_axes.items()}
    for name in inputs.tensors:
        inputs.declare(name, axes.get(name))
    _refuse_complex({name: x.dtype for name, x in inputs.tensors.items()})
    subject, outputs = _explored(model, inputs, opset, folds)
    _refuse_complex({name: x.kind for name, x in outputs.items()})
    defaults = [f"{name}_out" if name in inputs.tensors else name for name in outputs]
    names = renamed(defaults, output_names, "output")
    if not names:
        raise OnnxExporterError("the model returns no tensor")
    if clashes := inputs.tensors.keys() & set(names):
        raise ValueError(f"an input and an output can't both be called {sorted(clashes)[0]!r}")
    if unknown := axes.keys() - {*inputs.tensors, *names}:
        raise ValueError(
            f"dynamic_axes names {sorted(unknown)}, but the inputs are {list(inputs.tensors)} "
            f"and the outputs are {names}"
        )
    starts = {
        name: value.shaped([n if isinstance(n, int) else repr(n) for n in shape])
        for value, (name, shape) in zip(subject.values, inputs.shapes.items(), strict=True)
    }
    ends = {
        name: _with_named_sizes(value, name, axes.get(name, {}))
        for name, value in zip(names, outputs.values(), strict=True)
    }
    return Writing(starts, ends, opset, folds)


def _explored(
    model: Callable[..., Any], inputs: Inputs, opset: int, folds: bool
) -> tuple[Subject, dict[str, Value]]:
    while True:
        subject = Subject(model, inputs, opset, folds)
        try:
            return subject, explore(subject)
        except FixedSizes as error:
            optional = [name for name in error.names if name in inputs.optional]
            if not optional:
                raise OnnxExporterError(str(error)) from None
            for name in optional:
                inputs.fix(name)


def _refuse_complex(kinds: Mapping[str, Any]) -> None:
    for name, kind in kinds.items():
        if kind.is_complex:
            raise OnnxExporterError(f"{name} is {kind}: pass it in or out with view_as_real")


def _named_axes(name: str, given: Any) -> Mapping[int, str]:
    return given if isinstance(given, Mapping) else {axis: f"{name}_{axis}" for axis in given}


def _with_named_sizes(value: Value, name: str, given: Mapping[int, str]) -> Value:
    shape = list(value.shape)
    for axis, size in enumerate(shape):
        if size is None or isinstance(size, Symbol):
            text = "..." if size is None or size.expression.reads_values else size.expression.text()
            shape[axis] = f"{name}_{axis}" if "..." in text else text
    for axis, label in given.items():
        if not -len(shape) <= axis < len(shape):
            raise ValueError(f"{name} has shape {shape}, and so no axis {axis!r}")
        shape[axis] = label
    return value.shaped(shape)


def verify_example(program: ONNXProgram, model: Callable[..., Any], inputs: Inputs) -> None:
    """Compares the graph with a copy of the model, which may change as it runs."""
    args, kwargs = inputs.arguments([x.detach().clone() for x in inputs.tensors.values()])
    with no_grad(), fork_rng():
        expected = [
            as_tensor(x).cpu() for _, x in flat_outputs(copy.deepcopy(model)(*args, **kwargs))
        ]
    try:
        assert_close(
            program(*inputs.tensors.values()), expected, rtol=1e-2, atol=1e-3, equal_nan=True
        )
    except AssertionError as error:
        raise OnnxExporterError(f"ONNX Runtime's results are not the model's: {error}") from None
