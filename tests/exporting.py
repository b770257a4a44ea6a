"""Runs exported models in ONNX Runtime, and compares."""

import numpy as np
import onnx
import onnxruntime

import minitorch_plus as torch
from minitorch_plus.utils._pytree import tree_leaves


def session_of(source):
    """Takes a program or a path, which must pass ONNX's own check."""
    is_program = isinstance(source, torch.onnx.ONNXProgram)
    model = source.model_proto.SerializeToString() if is_program else str(source)
    onnx.checker.check_model(model, full_check=True)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.log_severity_level = 1, 4
    return onnxruntime.InferenceSession(model, options)


def run(session, *args):
    tensors = [x.numpy() for x in tree_leaves(args) if torch.is_tensor(x)]
    return session.run(
        None, dict(zip([x.name for x in session.get_inputs()], tensors, strict=True))
    )


def assert_runs_as(session, model, *args):
    found = run(session, *args)
    with torch.no_grad():
        expected = [torch.as_tensor(x) for x in tree_leaves(model(*args)) if x is not None]
    for theirs, ours in zip(found, expected, strict=True):
        np.testing.assert_allclose(theirs, ours.numpy(), 1e-4, 2e-5, strict=True)


def exports(model, shapes, axes, **options):
    """Exports at the first shape, with these axes dynamic, and compares at every shape."""
    torch.manual_seed(0)
    dynamic = [{axis: f"size{axis}" for axis in axes}]
    program = torch.onnx.export(model, torch.randn(shapes[0]), dynamic_shapes=dynamic, **options)
    session = session_of(program)
    for shape in shapes:
        assert_runs_as(session, model, torch.randn(shape))
    return program


def op_types(program):
    return [node.op_type for node in program.model_proto.graph.node]
