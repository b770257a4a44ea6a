"""Dynamic quantisation has PyTorch's numbers, choices of layers and state dict."""

import copy
import io
import pickle
import subprocess
import sys

import numpy as np
import pytest
import torch
from oracle import same, sample

import minitorch_plus as mt

pytestmark = [
    pytest.mark.filterwarnings("ignore:(?s).*deprecated"),
    pytest.mark.filterwarnings("ignore:(?s).*reduce_range"),
]
X = sample(3, 5, 21, dtype=np.float32)
KINDS = "default_dynamic_qconfig", "per_channel_dynamic_qconfig", "float16_dynamic_qconfig"


def network(lib, seed=0):
    nn = lib.nn
    model = nn.Sequential(nn.Linear(21, 70), nn.Sequential(nn.ReLU(), nn.Linear(70, 9, False)))
    for parameter in model.parameters():
        parameter.data = lib.tensor(sample(*parameter.shape, seed=seed, dtype=np.float32)) / 5
    return model


def quantized(lib, kind=KINDS[0], seed=0):
    tools = lib.ao.quantization
    return tools.quantize_dynamic(network(lib, seed), {lib.nn.Linear: getattr(tools, kind)})


@pytest.mark.parametrize("kind", KINDS)
def test_weights_results_and_printing_are_pytorchs(kind):
    def program(lib, x):
        model = quantized(lib, kind)
        inputs = x, x.sign(), x.abs(), x * 1e-5, x * 0, x[0].t().contiguous().t(), x[:0]
        state = model.state_dict()
        facts = repr(model), list(state), repr(dict(state._metadata)), len([*model.parameters()])
        return [model(x).detach() for x in inputs], model[0].weight().dequantize().detach(), facts

    same(program, X, tolerance=1e-5)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("writer", "reader"), [(mt, torch), (torch, mt), (mt, mt)])
def test_the_state_dict_crosses(kind, writer, reader):
    source, target, file = quantized(writer, kind), quantized(reader, seed=1), io.BytesIO()
    writer.save(source.state_dict(), file)
    target.load_state_dict(reader.load(io.BytesIO(file.getvalue())))
    assert repr(target) == repr(source)
    expected = source(writer.tensor(X)).detach().numpy()
    np.testing.assert_allclose(target(reader.tensor(X)).detach().numpy(), expected, atol=1e-5)


@pytest.mark.parametrize(
    "choose",
    [
        lambda nn, q: {},
        lambda nn, q: {"qconfig_spec": {"1"}},
        lambda nn, q: {"qconfig_spec": {nn.Sequential}, "inplace": True},
        lambda nn, q: {"qconfig_spec": {"": q.per_channel_dynamic_qconfig, "1.1": None}},
        lambda nn, q: {"qconfig_spec": {nn.Linear: q.default_qconfig, "1": None}},
        lambda nn, q: {"mapping": {}},
    ],
)
def test_the_same_layers_are_chosen(choose):
    def program(lib):
        model = network(lib).append(lib.nn.MultiheadAttention(2, 1))
        options = choose(lib.nn, lib.quantization)
        model[2].qconfig = None
        result = lib.quantization.quantize_dynamic(model, **options)
        return repr(result), repr(model), result is model, result.training, model.training

    same(program)


@pytest.mark.parametrize("by_channel", [False, True])
@pytest.mark.parametrize("symmetric", [False, True])
@pytest.mark.parametrize("levels", [{}, {"reduce_range": True}, {"quant_min": -8, "quant_max": 7}])
def test_observers_choose_pytorchs_levels(by_channel, symmetric, levels):
    def program(lib, x):
        q = lib.ao.quantization
        scheme = (
            f"per_{'channel' if by_channel else 'tensor'}_{'symmetric' if symmetric else 'affine'}"
        )
        observer = q.PerChannelMinMaxObserver if by_channel else q.MinMaxObserver
        recipe = observer.with_args(dtype=lib.qint8, **levels).with_args(
            qscheme=getattr(lib, scheme)
        )
        model = q.quantize_dynamic(network(lib), {"0": q.QConfig(None, recipe)})
        watcher, restored = (observer(qscheme=getattr(lib, scheme)) for _ in range(2))
        watcher(watcher(x) + 1)
        restored.load_state_dict(watcher.state_dict())
        return model[0].weight().int_repr(), model[0](x).detach(), restored.calculate_qparams()

    same(program, X, tolerance=1e-5)


def test_a_large_weight_is_quantised_as_a_small_one_is():
    def program(lib, w):
        scales, zeros = w.abs().amax(1) / 100, lib.arange(300) % 7
        return [
            lib.quantize_per_tensor(w.t(), 0.02, 3, lib.qint8).int_repr().contiguous(),
            *(lib.quantize_per_channel(w, scales, zeros, d, lib.qint8).int_repr() for d in (0, 1)),
        ]

    same(program, sample(300, 300, dtype=np.float32))


def test_copies_hooks_and_other_inputs(tmp_path):
    original, x = network(mt), mt.tensor(X)
    original[0].register_forward_hook(lambda _, args, kwargs, y: -y, with_kwargs=True)
    model = quantized(mt)
    assert mt.equal(mt.quantization.quantize_dynamic(original)[0](x), -model[0](x))
    model.save(tmp_path / "int8.pt")
    loaded = quantized(mt, seed=1).load(tmp_path / "int8.pt")
    model[0].weight().copy_(mt.zeros(70, 21))
    mt.save(model, tmp_path / "whole.pt")
    whole = mt.load(tmp_path / "whole.pt", weights_only=False)
    for twin in copy.deepcopy(model), pickle.loads(pickle.dumps(model)), loaded, whole:
        assert mt.equal(twin(x), model(x))
    assert mt.equal(model(x[0, 0]), model(x[0, :1])[0])
    assert mt.equal(model[0](x.bfloat16()), model[0](x.bfloat16().float()).bfloat16())
    with pytest.warns(UserWarning, match="no gradient passes"):
        (model(x.requires_grad_()).sum() + x.sum()).backward()
    assert x.grad.unique().tolist() == [1]


def test_what_can_not_be_done_is_said():
    model, quantize = quantized(mt), mt.quantization.quantize_dynamic
    with pytest.raises(RuntimeError, match=r"21 features.*\[2, 20\]"):
        model(mt.ones(2, 20))
    with pytest.raises(RuntimeError, match="float64"):
        model(mt.ones(2, 21).double())
    with pytest.raises(RuntimeError, match=r"size mismatch.*\[3, 21\].*\[70, 21\]"):
        mt.nn.quantized.dynamic.Linear(21, 3).load_state_dict(model[0].state_dict())
    with pytest.raises(RuntimeError, match=r'(?s)Unexpected.*"0.weight".*Missing.*"0.scale"'):
        model.load_state_dict(network(mt).state_dict())
    with pytest.raises(ValueError, match="int32"):
        quantize(network(mt), dtype=mt.int32)
    with pytest.warns(UserWarning, match="LSTM stays in floating point"):
        quantize(mt.nn.Sequential(mt.nn.LSTM(2, 2)))
    broken = network(mt)
    broken[0].weight.data[0, 0] = float("nan")
    with pytest.raises(RuntimeError, match="NaN"):
        quantize(broken)


def test_every_spelling_works_under_the_alias_beside_the_placeholders(tmp_path):
    (tmp_path / "program.py").write_text("""if True:
        import torch, torch.ao.nn.intrinsic, torch.nn.quantized.dynamic as nnqd
        from torch.ao.nn.quantized import FloatFunctional
        from torch.ao.quantization import QuantStub, quantize_dynamic
        from torch.ao.quantization.qconfig import per_channel_dynamic_qconfig
        from torch.nn.quantized.dynamic import LSTM
        from torch.quantization import fuse_modules

        assert torch.quantization.quantize_dynamic is quantize_dynamic
        model = quantize_dynamic(torch.nn.Sequential(torch.nn.Linear(2, 2)))
        assert type(model[0]) is nnqd.Linear is torch.ao.nn.quantized.dynamic.Linear
        try:
            QuantStub()
        except NotImplementedError as error:
            print(error)
    """)
    command = [sys.executable, "-m", "minitorch_plus", "run", tmp_path / "program.py"]
    assert "use torch.ao.quantization.quantize_dynamic" in subprocess.check_output(
        command, text=True
    )
