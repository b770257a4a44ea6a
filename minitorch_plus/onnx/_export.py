"""The exporter's arguments."""

from __future__ import annotations

import contextlib
import importlib.util
import inspect
import os
import warnings
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import IO, Any

from .._core import state
from ..nn import Module
from ._inputs import Inputs
from ._operator_export_types import OperatorExportTypes
from ._program import ONNXProgram
from ._training_mode import TrainingMode

DEFAULT_OPSET = 20


def is_in_onnx_export() -> bool:
    """Whether ``export`` is running the model, in this thread."""
    return state.exporting


def export(
    model: Callable[..., Any],
    args: Any = (),
    f: str | os.PathLike[str] | IO[bytes] | None = None,
    *,
    kwargs: Mapping[str, Any] | None = None,
    verbose: bool | None = None,
    input_names: Sequence[str] | None = None,
    output_names: Sequence[str] | None = None,
    opset_version: int | None = None,
    dynamo: bool = True,
    external_data: bool = True,
    dynamic_shapes: Mapping[str, Any] | Sequence[Any] | None = None,
    custom_translation_table: Mapping[Any, Any] | None = None,
    report: bool = False,
    optimize: bool = True,
    verify: bool = False,
    profile: bool = False,
    dump_exported_program: bool = False,
    artifacts_dir: str | os.PathLike[str] = ".",
    export_params: bool = True,
    keep_initializers_as_inputs: bool = False,
    dynamic_axes: Mapping[str, Mapping[int, str] | Sequence[int]] | None = None,
    training: TrainingMode = TrainingMode.EVAL,
    operator_export_type: OperatorExportTypes = OperatorExportTypes.ONNX,
    do_constant_folding: bool = True,
    custom_opsets: Mapping[str, int] | None = None,
    export_modules_as_functions: bool | Collection[type[Module]] = False,
    autograd_inlining: bool = True,
) -> ONNXProgram:
    """Makes an ONNX graph of what a model does, and leaves the model as it was.

    It needs the ``onnx`` extra. See :doc:`/deploying`.

    ``optimize``, ``operator_export_type``, ``custom_opsets``, ``autograd_inlining`` and
    ``artifacts_dir`` are hints with no effect. ``custom_translation_table``, ``report``,
    ``profile``, ``dump_exported_program`` and ``export_modules_as_functions`` raise if set.

    Args:
        model: A module or a function. Its outputs may be nested in tuples, lists and dicts.
        args: Example arguments, or a single one. Each tensor in them becomes an input, of which
            only the shape and the dtype matter. The rest become constants.
        f: A path or a binary file to save to, if any.
        kwargs: More examples, by keyword. A dict at the end of ``args`` serves too.
        verbose: Prints the graph.
        input_names: Names for the first inputs, in place of those of the parameters.
        output_names: Names for the first outputs.
        opset_version: The version of ONNX's operators, from 11 on. The default is 20.
        dynamo: If False, it has the habits of PyTorch's older exporter: it heeds ``training``,
            orders ``kwargs`` as the signature does, and writes one file if that can hold it all.
        external_data: Puts the weights in a second file, ``f`` with ``.data`` added. That is
            always done if they take over 2 GB.
        dynamic_shapes: For each argument, by position or by name, a dict from its axes to a name
            or an ``export.Dim``. The entry of a nested argument is nested likewise.
        verify: Runs the example in ONNX Runtime, and raises unless that gives the model's results.
        export_params: If False, the weights are left out, and are inputs of the graph.
        keep_initializers_as_inputs: The weights are also inputs, which need not be given.
        dynamic_axes: For inputs and outputs, by name, a list of axes or a dict of their names.
        training: With ``dynamo=False``, the mode to export. Otherwise that is the model's own.
        do_constant_folding: Work on the weights alone is done once, now.

    Raises:
        OnnxExporterError: An op has no translation, the model branches on a value, or it works
            for only one value of a dynamic size.
    """
    unsupported = {
        "custom_translation_table": custom_translation_table,
        "report": report,
        "profile": profile,
        "dump_exported_program": dump_exported_program,
        "export_modules_as_functions": export_modules_as_functions,
    }
    for name in filter(unsupported.get, unsupported):
        raise NotImplementedError(f"export does not support {name}={unsupported[name]!r}")
    if not callable(model):
        raise TypeError(f"export takes a module or a function, not {type(model).__name__}")
    if not (f is None or isinstance(f, str | os.PathLike) or hasattr(f, "write")):
        raise TypeError(f"f must be a path, a binary file or None, not {f!r}")
    if importlib.util.find_spec("onnx") is None:
        raise ModuleNotFoundError(
            'export needs the onnx package: pip install "minitorch_plus[onnx]"', name="onnx"
        )
    from ._conversion import convert, verify_example

    function = model.forward if isinstance(model, Module) else model
    examples = _arguments(function, args, kwargs, in_order=not dynamo)
    inputs = Inputs(function, *examples, input_names or (), dynamic_shapes)
    opset = DEFAULT_OPSET if opset_version is None else opset_version
    folds = do_constant_folding and export_params and not keep_initializers_as_inputs
    if dynamo and isinstance(model, Module) and model.training:
        warnings.warn("The model is exported in training mode; call eval() first", stacklevel=2)
    with _in_mode(model, TrainingMode.PRESERVE if dynamo else training):
        writing = convert(model, inputs, output_names or (), dynamic_axes or {}, opset, folds)
        program = ONNXProgram(writing, export_params, bool(keep_initializers_as_inputs))
        if verify:
            verify_example(program, model, inputs)
    if verbose:
        print(program)
    if f is not None:
        program.save(f, external_data=external_data and dynamo)
    return program


def _arguments(
    function: Callable[..., Any], args: Any, kwargs: Mapping[str, Any] | None, in_order: bool
) -> tuple[tuple[Any, ...], dict[str, Any]]:
    args, signature = args if isinstance(args, tuple) else (args,), inspect.signature(function)
    if not kwargs and args and isinstance(args[-1], Mapping):
        with contextlib.suppress(TypeError):  # or else the dict is an argument itself
            signature.bind(*args[:-1], **args[-1])
            args, kwargs = args[:-1], args[-1]
    kwargs = dict(kwargs or {})
    first = [key for key in signature.parameters if key in kwargs and in_order]
    return args, {key: kwargs[key] for key in first} | kwargs


@contextlib.contextmanager
def _in_mode(model: object, mode: TrainingMode) -> Iterator[None]:
    if not isinstance(mode, TrainingMode):
        raise TypeError(f"training must be a TrainingMode, not {mode!r}")
    before = [(x, x.training) for x in model.modules()] if isinstance(model, Module) else []
    try:
        if isinstance(model, Module) and mode is not TrainingMode.PRESERVE:
            model.train(mode is TrainingMode.TRAINING)
        yield
    finally:
        for layer, training in before:
            layer.training = training
