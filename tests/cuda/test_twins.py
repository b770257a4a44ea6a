"""Each CUDA C kernel gives what its reference twin gives on the host."""

import importlib

import numpy as np
import pytest
from formulas import every_operation, operands_for
from oracle import sample

from minitorch_plus._core.device import usable_device
from minitorch_plus._kernels.reference import optimizers as rules
from minitorch_plus._kernels.reference.convolution.geometry import Geometry
from minitorch_plus._kernels.reference.window import Window
from minitorch_plus._kernels.transfer import move, to_host
from minitorch_plus._ops.activation.gated import Gelu, GeluTanh


@pytest.fixture(params=[np.float32, np.float64])
def agree(request, cupy):
    """Compares a kernel's results and what it writes, and returns the reference's results."""

    def check(path, *args):
        module, name = path.rsplit(".", 1)
        reference, twin = (
            getattr(importlib.import_module(f"minitorch_plus._kernels.{place}.{module}"), name)
            for place in ("reference", "cuda")
        )
        on_host = [_converted(arg, lambda a: _cast(a, request.param)) for arg in args]
        on_gpu = [
            arg if arg is STEPS else _converted(mine, lambda a: move(a, usable_device("cuda")))
            for arg, mine in zip(args, on_host, strict=True)
        ]
        with np.errstate(all="ignore"):
            wanted, got = reference.__wrapped__(*on_host), twin(*on_gpu)
        assert got is not NotImplemented
        tolerance = 2e-4 if request.param is np.float32 else 1e-10
        for ours, theirs in zip(_arrays([got, on_gpu]), _arrays([wanted, on_host]), strict=True):
            np.testing.assert_allclose(to_host(ours), theirs, tolerance, tolerance, strict=True)
        return wanted

    return check


def _cast(array, dtype):
    return array.astype(dtype if array.dtype.kind == "f" else array.dtype)


def _converted(arg, convert):
    if isinstance(arg, list):
        return [_converted(part, convert) for part in arg]
    return convert(arg) if isinstance(arg, np.ndarray) else arg


def _arrays(value):
    if isinstance(value, list | tuple):
        return [array for part in value for array in _arrays(part)]
    return [value] if hasattr(value, "shape") else []


def images(*shape, channels_last, seed=0):
    x = sample(*shape, seed=seed)
    return np.moveaxis(np.moveaxis(x, 1, -1).copy(), -1, 1) if channels_last else x


@pytest.mark.parametrize("channels_last", [False, True])
@pytest.mark.parametrize("affine", [False, True])
def test_norms(agree, channels_last, affine):
    x, grad = images(9, 6, 5, 7, channels_last=channels_last) + 20, sample(9, 6, 5, 7, seed=1)
    weight, bias = sample(2, 6) if affine else (None, None)
    _, mean, variance = agree("normalization.batch_norm", x, weight, bias, 1e-5)
    agree("normalization.batch_norm_frozen", x, weight, bias, mean, variance**-0.5)
    for frozen in (False, True):
        agree(
            "normalization.batch_norm_backward",
            grad,
            x,
            weight,
            mean,
            variance**-0.5,
            frozen,
            False,
        )
    _, mean, rstd = agree("normalization.group_norm", x, weight, bias, 3, 1e-5)
    agree("normalization.group_norm_backward", grad, x, weight, mean, rstd, False)


WINDOWS = [
    Window((9,), (5,), (3,), (2,), (1,), (1,)),
    Window((7, 8), (3, 7), (3, 2), (2, 1), (1, 0), (2, 1)),
    Window((4, 5, 6), (3, 2, 2), (2, 2, 3), (1, 3, 3), (0, 1, 0), (1, 1, 1)),
]


@pytest.mark.parametrize("channels_last", [False, True])
@pytest.mark.parametrize("window", WINDOWS)
def test_pooling(agree, window, channels_last):
    x = images(2, 3, *window.size, channels_last=channels_last).round()  # which makes ties
    x[0, 0].flat[1] = np.nan
    grad, divisors = sample(2, 3, *window.output), abs(sample(*window.output)) + 1
    _, winners = agree("pooling.max_pool", x, window)
    agree("pooling.max_pool_backward", grad, winners, window)
    agree("pooling.avg_pool", x, window, divisors)
    agree("pooling.avg_pool_backward", grad, window, divisors)


@pytest.mark.parametrize("window", WINDOWS)
@pytest.mark.parametrize("name", ["copy_windows", "add_windows"])
def test_im2col_and_col2im(agree, name, window):
    g = Geometry(2, 6, 4, 2, *window)
    rows = sample(2, *g.output, 2, g.taps, 3)
    agree(f"convolution.im2col.{name}", sample(2, *g.padded_size, 2, 3), rows, g)


STEPS = np.array([[0, 3], [3, 3], [6, 2], [8, 1]])


@pytest.mark.parametrize("option", [False, True])
def test_recurrent_cells(agree, option):
    h, c, grad = sample(3, 5), sample(3, 5, seed=1), sample(9, 5, seed=1)
    out, *_ = agree("recurrent.elman", sample(9, 5), h, sample(5, 5), STEPS, option)
    agree("recurrent.elman_gradients", grad, c, out, sample(5, 5), STEPS, option)
    bias = sample(15) if option else None
    *_, before, gates = agree("recurrent.gru", sample(9, 15), h, sample(15, 5), bias, STEPS)
    agree("recurrent.gru_gradients", grad, c, before, gates, sample(15, 5), STEPS)
    width, projection = (2, sample(2, 5)) if option else (5, None)
    shared = sample(20, width), projection, STEPS
    *_, gates = agree("recurrent.lstm", sample(9, 20), h[:, :width], c, *shared)
    agree("recurrent.lstm_gradients", grad[:, :width], h[:, :width], c, gates, *shared)


@pytest.mark.parametrize("on", [False, True])
def test_optimizer_steps(agree, on):
    param, grad, mean = sample(3, 5000)
    square, other, extra = abs(sample(3, 5000, seed=1)) + mean**2 + 1
    extra, decay = (extra, 0.1) if on else (None, 0.0)
    steps = [
        (rules.sgd_step, [extra], (0.1, 0.9, 0.2, decay, on, on)),
        (rules.adam_step, [mean, square, extra], (0.1, 0.9, 0.99, 0.3, 1e-8, decay, 0.95, on)),
        (
            rules.rmsprop_step,
            [square, mean if on else None, extra],
            (0.1, 0.9, 1e-8, 0.5, decay, on),
        ),
        (rules.adagrad_step, [square], (0.1, 1e-8, decay, on)),
        (rules.adadelta_step, [square, other], (0.1, 0.9, 1e-6, decay, on)),
    ]
    for rule, buffers, settings in steps:
        agree("optimizers.apply_rule", param, rule, [grad, *buffers], settings)


def test_an_activation_and_its_gradient(agree):
    out, x, grad = sample(3, 20, 30) * 3
    agree("elementwise.map_formula", out, Gelu().compute, [x])
    agree("elementwise.map_formula", out, GeluTanh().chain, [x, grad])


@pytest.mark.parametrize("dtype", ["float32", "int64", "bool"])
def test_every_operation_of_a_formula(agree, dtype):
    operands = list(operands_for(np.dtype(dtype)))
    out = np.zeros(np.broadcast(*operands).shape, dtype)
    agree("elementwise.map_formula", out, every_operation, operands)
