import threading

import numpy as np
import pytest
import torch
from oracle import same, sample

import minitorch_plus as mt
from minitorch_plus._transforms import autocast_rules as autocasting

X = sample(2, 4, 4, dtype=np.float32)


@pytest.mark.parametrize("narrow", [False, True])
@pytest.mark.parametrize(
    "expression",
    [
        "x @ x.float()",
        "x.double() @ x.double()",
        "x[0].mv(x[0, 0])",
        "F.linear(x, weight=x[0].float(), bias=x[0, 0])",
        "F.conv1d(x, x.float())",
        "lib.einsum('bij,bjk->bik', x, x)",
        "lib.baddbmm(x, x, x.float())",
        "x[0].clone().addmm_(x[0], x[1])",
        "lib.mm(x[0], x[1], out=x.new_empty(4, 4))",
        "F.scaled_dot_product_attention(x, x.float(), x)",
        "F.cross_entropy(x[0], lib.arange(4))",
        "F.mse_loss(x, x.float() + 1)",
        "F.layer_norm(x, (4,), lib.ones(4), lib.zeros(4))",
        "F.pad(x, (1, 1), 'reflect'), F.pad(x, (1, 1))",
        "F.max_pool3d(x[None], 2), F.avg_pool3d(x[None], 2)",
        "x.softmax(1), x.sum(), x.exp(), x.prod(1)",
        "lib.cat([x, x.float()])",
        "lib.linalg.inv(x), lib.fft.rfft(x)",
    ],
)
def test_cpu_rules_match_pytorch(expression, narrow):
    def program(lib, x):
        with lib.autocast("cpu"):
            names = {"lib": lib, "F": lib.nn.functional, "x": x.bfloat16() if narrow else x}
            return eval(expression, names)

    same(program, X, tolerance=3e-2)


@pytest.mark.parametrize("kind", ["transformer", "conv", "checkpoint"])
def test_a_model_trains_with_float32_gradients(kind):
    def program(lib, x):
        lib.manual_seed(0)
        nn = lib.nn
        if kind == "conv":
            net = nn.Sequential(nn.Conv1d(4, 4, 1), nn.BatchNorm1d(4), nn.GELU(), nn.Linear(4, 4))
        else:
            net = nn.TransformerEncoderLayer(4, 2, 8, dropout=0, activation="gelu")
        with lib.autocast("cpu"):
            if kind == "checkpoint":
                checkpoint = __import__(f"{lib.__name__}.utils.checkpoint").utils.checkpoint
                y = checkpoint.checkpoint(net, x, use_reentrant=False)
            else:
                y = net(x)
            loss = nn.functional.mse_loss(y, x.flip(0))
        loss.backward()
        return y, loss, [p.grad for p in net.parameters()]

    same(program, X, tolerance=5e-2)


@pytest.mark.parametrize("narrow_input", [False, True])
@pytest.mark.parametrize("layer", ["GRU", "RNN", "LSTMCell", "GRUCell", "RNNCell"])
def test_recurrent_layers_keep_their_state_as_wide_as_pytorchs(layer, narrow_input):
    def program(lib, x):
        lib.manual_seed(0)
        net = getattr(lib.nn, layer)(4, 3)
        with lib.autocast("cpu"):
            return net(x.bfloat16() if narrow_input else x)[0]

    same(program, X[0], tolerance=2e-2)


def test_an_lstm_runs_in_the_narrow_dtype():
    net, x = mt.nn.LSTM(4, 3), mt.tensor(X[0])
    with mt.autocast("cpu"):
        y = net(x)[0]
    assert y.dtype is mt.bfloat16
    mt.testing.assert_close(y.float(), net(x)[0], rtol=0, atol=2e-2)


def test_a_contraction_to_one_number_is_not_rounded():
    def program(lib, x):
        with lib.autocast("cpu"):
            return lib.tensordot(x, x, x.ndim), lib.inner(x[0, 0], x[0, 1])

    same(program, X)


def test_the_gpus_rules(monkeypatch):
    monkeypatch.setitem(autocasting.RULES, "cpu", autocasting.RULES["cuda"])
    x, F = mt.tensor(X).half(), mt.nn.functional
    with mt.autocast("cpu", mt.float16):
        full = [x.exp(), x**2, x.sum(), x.softmax(0), F.layer_norm(x, (4,)), x.atan2(x.float())]
        half = [x[0].float().mv(x[0, 0]), x.sum(dtype=mt.half), x.addcmul(x, x), x.clone().exp_()]
        with pytest.raises(RuntimeError, match="unsafe to autocast"):
            F.binary_cross_entropy(x.sigmoid(), x.sigmoid())
    assert {y.dtype for y in full} == {mt.float32} and {y.dtype for y in half} == {mt.float16}


def test_blocks_nest_decorate_and_belong_to_one_thread():
    def program(lib, x):
        seen = []

        def look():
            seen.append((str((x @ x).dtype), lib.is_autocast_enabled("cpu")))

        with lib.autocast("cpu", lib.float16):
            with lib.autocast("cpu", enabled=False):
                look()
                lib.autocast("cpu")(look)()
            lib.autocast("cuda", enabled=False)(look)()
            thread = threading.Thread(target=look)
            thread.start()
            thread.join()
        look()
        return seen, str(lib.get_autocast_dtype("cpu"))

    same(program, X)


@pytest.mark.parametrize("cast", [None, "float32"])
def test_a_custom_function_keeps_its_state_for_backward(cast):
    def program(lib, x):
        seen = []

        class Square(lib.autograd.Function):
            @staticmethod
            @lib.amp.custom_fwd(device_type="cpu", cast_inputs=cast and lib.float32)
            def forward(ctx, x):
                seen.append(str(x.dtype))
                return x @ x

            @staticmethod
            @lib.amp.custom_bwd(device_type="cpu")
            def backward(ctx, grad):
                seen.append(lib.is_autocast_enabled("cpu"))
                return grad

        with lib.autocast("cpu"):
            y = Square.apply(x.bfloat16().requires_grad_())
        y.sum().backward()
        return y, seen

    same(program, X)


@pytest.mark.skipif(torch.cuda.is_available() or mt.cuda.is_available(), reason="needs no GPU")
def test_the_gpus_spellings_turn_themselves_off_without_one():
    with pytest.warns(UserWarning, match="Disabling"), mt.cuda.amp.autocast():
        assert not mt.is_autocast_enabled()
    with pytest.warns(UserWarning, match="Disabling"):
        scaler = mt.cuda.amp.GradScaler(enabled=True)
    assert (scaler.scale(3), scaler.get_scale(), scaler.state_dict()) == (3, 1.0, {})
