"""The arguments of ``export``, its errors, its files, and what it leaves alone."""

import contextlib
import errno
import gc
import io
import os
import weakref
from collections import namedtuple

import numpy as np
import onnx
import pytest
from exporting import assert_runs_as, op_types, run, session_of

import minitorch_plus as torch
from minitorch_plus import nn
from minitorch_plus.export import Dim
from minitorch_plus.onnx import OnnxExporterError, TrainingMode, export

X = torch.linspace(-1, 1, 64).view(2, 32)


def network():
    return nn.Sequential(nn.Linear(32, 16), nn.BatchNorm1d(16), nn.Dropout()).eval()


def interface(program):
    session = session_of(program)
    return {x.name: x.shape for x in session.get_inputs() + session.get_outputs()}


def test_names_and_axes_are_as_given():
    axes = {"rows": {0: "batch"}, "scores": {0: "count"}}
    program = export(network(), X, input_names=["rows"], output_names=["scores"], dynamic_axes=axes)
    declared = [x.type.tensor_type.shape.dim[0].dim_param for x in program.model_proto.graph.output]
    assert (interface(program)["rows"], declared) == (["batch", 32], ["count"])
    assert program.model_proto.opset_import[0].version == 20


def test_arguments_and_results_may_be_nested():
    def model(pair, extra, scale, *, shift):
        total = (pair[0] + pair[1] * extra["w"]) * scale + shift
        return {"total": total, "more": namedtuple("More", "same again none")(shift, total, None)}

    args, n = ((X, X * 2), {"w": X[0]}, 3), Dim("n")
    shapes = {"pair": ({0: n}, [n, None])}
    program = export(model, args, kwargs={"shift": X[1]}, dynamic_shapes=shapes)
    rows = dict.fromkeys(["pair_0", "pair_1", "total", "more_again"], ["n", 32])  # noqa: RUF024
    assert interface(program) == rows | {"extra_w": [32], "shift": [32], "more_same": [32]}
    total = (X + X * 2 * X[0]) * 3 + X[1]
    torch.testing.assert_close(program(*args, shift=X[1]), [total, X[1], total])


@pytest.mark.parametrize(("dynamo", "order"), [(True, "acb"), (False, "abc")])
def test_a_last_dict_holds_keywords(dynamo, order):
    program = export(lambda a, b, c: a + b * c, (X, {"c": X, "b": X}), dynamo=dynamo)
    assert list(interface(program)) == [*order, "output"]


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"dynamic_axes": {"typo": [0]}}, ValueError, "names ..typo"),
        ({"dynamic_shapes": {"typo": None}}, ValueError, "names ..typo"),
        ({"dynamic_shapes": [None, None]}, ValueError, "2 entries"),
        ({"dynamic_shapes": [{2: "n"}]}, ValueError, "no axis 2"),
        ({"dynamic_shapes": [[Dim("n")] * 2]}, ValueError, "makes n 32, but another makes it 2"),
        ({"dynamic_shapes": [{0: Dim("n", min=3)}]}, ValueError, "is 2 long"),
        ({"input_names": ["a", "b"]}, ValueError, "only 1 input"),
        ({"input_names": ["a"], "output_names": ["a"]}, ValueError, "both be called 'a'"),
        ({"opset_version": 9}, ValueError, "from 11 to .*, not 9"),
        ({"report": True}, NotImplementedError, "report=True"),
    ],
)
def test_bad_arguments_are_refused(options, error, message):
    with pytest.raises(error, match=message):
        export(network(), X, **options)


def _catching(x):
    with contextlib.suppress(Exception):
        return x * x.tolist()[0][0]
    return x


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (torch.linalg.svdvals, "svdvals .* no translation"),
        (lambda x: x.long() & 1, "__and__ .* needs opset_version 18 or later, not 17"),
        (lambda x: x if x.sum() > 0 else -x, "x.sum.. > 0.* can't branch"),
        (lambda x: x if x.sum() else -x, "if x.sum.. else.* can't branch"),
        (lambda x: x if x.sum().item() > 0 else -x, "item.. > 0.* can't branch"),
        (lambda x: x if len(x[x > 0]) else -x, "len.x.x > 0.* can't branch"),
        (lambda x: torch.from_numpy(x.numpy()), "numpy .* needs a value"),
        (_catching, "tolist .* needs a value"),
        (torch.func.grad(torch.sum), "a derivative, which has no translation"),
    ],
)
def test_what_a_graph_cannot_do_is_named_with_its_layer(function, message, tmp_path):
    model = network()
    model[2].forward = function
    with pytest.raises(OnnxExporterError, match=rf"{message}.*\n  in Sequential.2 \(Dropout\)"):
        export(model, X, tmp_path / "m.onnx", opset_version=17)
    assert not list(tmp_path.iterdir())


class Stateful(nn.Module):
    def __init__(self):
        super().__init__()
        self.body, self.cache, self.seen = network().train(), None, []
        self.register_buffer("calls", torch.zeros(()))

    def forward(self, x):
        self.calls += 1
        self.cache = torch.arange(len(x))
        self.seen.append(torch.onnx.is_in_onnx_export())
        self.body[0].weight.data = self.body[0].weight.data.clamp(0, 1)
        return self.body(x.mul_(2)) + torch.rand(16), self.calls, self.seen[0]


def test_the_model_its_example_and_the_random_stream_are_left_alone():
    model, x = Stateful(), X.clone()
    before = {key: value.clone() for key, value in model.state_dict().items()}
    stream = torch.get_rng_state()
    with pytest.warns(UserWarning, match="training mode"):
        program = export(model, x, dynamic_axes={"x": [0]})
    torch.testing.assert_close((model.state_dict(), x), (before, X), rtol=0, atol=0)
    assert torch.equal(torch.get_rng_state(), stream)
    assert (model.cache, model.seen, torch.onnx.is_in_onnx_export()) == (None, [], False)
    assert run(session_of(program), x)[1:] == [1, True]


def test_nothing_keeps_the_model_alive():
    model = nn.Sequential(network(), nn.Flatten(0)).eval()
    export(model, X, dynamic_axes={"input": [0]})
    weight = weakref.ref(model[0][0].weight)
    del model
    gc.collect()
    assert weight() is None


def test_the_older_exporter_evaluates_and_then_restores_each_layers_mode():
    model = network().train()
    model[1].eval()
    assert "RandomUniformLike" not in op_types(export(model, X, dynamo=False))
    preserved = export(model, X, dynamo=False, training=TrainingMode.PRESERVE)
    assert "RandomUniformLike" in op_types(preserved)
    assert [layer.training for layer in model.modules()] == [True, True, False, True]


@pytest.mark.parametrize(
    ("options", "files"), [({}, 2), ({"external_data": False}, 1), ({"dynamo": False}, 1)]
)
def test_weights_go_beside_the_model_or_in_it(options, files, tmp_path):
    model = network()
    export(model, X, tmp_path / "m.onnx", **options)
    assert sorted(os.listdir(tmp_path)) == ["m.onnx", "m.onnx.data"][:files]
    assert_runs_as(session_of(tmp_path / "m.onnx"), model, X)


def test_a_file_object_gets_the_whole_model():
    program = export(network(), X, file := io.BytesIO())
    assert onnx.load_from_string(file.getvalue()) == program.model_proto


def test_weights_too_large_for_one_file_go_outside(tmp_path, monkeypatch):
    monkeypatch.setattr("minitorch_plus.onnx._graph.storing.MOST_INSIDE", 2000)
    program = export(network(), X, tmp_path / "m.onnx", external_data=False)
    assert (tmp_path / "m.onnx.data").stat().st_size == 32 * 16 * 4
    with pytest.raises(ValueError, match="give a path"):
        program.save(io.BytesIO())


@pytest.mark.parametrize("failing", ["m.onnx", "m.onnx.data"])
@pytest.mark.parametrize("has_older", [False, True])
def test_a_failed_save_leaves_the_older_files(failing, has_older, tmp_path, monkeypatch):
    def replace(source, target, real=os.replace):
        if os.path.basename(target) == failing:
            raise OSError(errno.ENOSPC, "the disk is full")
        real(source, target)

    if has_older:
        export(network(), X, tmp_path / "m.onnx")
    paths = tmp_path / "m.onnx", tmp_path / "m.onnx.data"
    before = [path.exists() and path.read_bytes() for path in paths]
    monkeypatch.setattr(os, "replace", replace)
    with pytest.raises(OSError, match="full"):
        export(network(), X, tmp_path / "m.onnx")
    assert [path.exists() and path.read_bytes() for path in paths] == before


def test_weights_can_be_inputs():
    model, x = nn.GRU(32, 2, bias=False).eval(), X[:, None]
    session = session_of(export(model, x, export_params=False))
    assert [given.name for given in session.get_inputs()] == ["input", *model.state_dict()]
    other = nn.GRU(32, 2, bias=False).requires_grad_(False)
    found = run(session, x, list(other.parameters()))[0]
    np.testing.assert_allclose(found, other(x)[0].numpy(), atol=1e-6)


def test_verify_notices_a_model_that_exports_as_another():
    def model(x):
        return x + torch.onnx.is_in_onnx_export()

    export(network(), X, verify=True)
    with pytest.raises(OnnxExporterError, match="not the model's"):
        export(model, X, verify=True)
