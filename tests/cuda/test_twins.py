"""Each CUDA C kernel gives what its reference twin gives on the host."""

import functools
import importlib

import numpy as np
import pytest
from formulas import every_operation, operands_for
from oracle import sample

import minitorch_plus as torch
from minitorch_plus._core.device import usable_device
from minitorch_plus._kernels import switches
from minitorch_plus._kernels.cuda import matmul as products
from minitorch_plus._kernels.cuda.convolution import im2col
from minitorch_plus._kernels.reference import optimizers as rules
from minitorch_plus._kernels.reference.convolution.geometry import Geometry
from minitorch_plus._kernels.reference.convolution.workspace import Workspace
from minitorch_plus._kernels.reference.window import Window
from minitorch_plus._kernels.transfer import move, to_host
from minitorch_plus._ops.activation.gated import Gelu, GeluTanh
from minitorch_plus.nn import functional as F

HALVES = "float16", "bfloat16"
# For 16-bit floats, the gap between neighbours: a sum may round to either.
TOLERANCES = {"float64": 1e-10, "float32": 2e-4, "float16": 2**-10, "bfloat16": 2**-7}


class Wide(np.ndarray):
    """An argument that a kernel takes in the dtype of its arithmetic."""


def wide(*arrays):
    return [x if x is None else x.view(Wide) for x in arrays]


def _twins_agree(dtype, path, *args, tolerance=None):
    """Compares a kernel's results and what it writes, and returns the reference's results."""
    module, name = path.rsplit(".", 1)
    reference, twin = (
        getattr(importlib.import_module(f"minitorch_plus._kernels.{place}.{module}"), name)
        for place in ("reference", "cuda")
    )
    on_host = [_converted(arg, lambda a: _cast(a, dtype)) for arg in args]
    on_gpu = [
        arg if arg is STEPS else _converted(mine, _on_gpu)
        for arg, mine in zip(args, on_host, strict=True)
    ]
    with np.errstate(all="ignore"):
        wanted, got = reference.__wrapped__(*on_host), twin(*on_gpu)
    assert got is not NotImplemented
    tolerance = tolerance or TOLERANCES[dtype]
    for ours, theirs in zip(_arrays([got, on_gpu]), _arrays([wanted, on_host]), strict=True):
        ours = to_host(ours)
        if ours.dtype.name in HALVES:  # the reference may leave its rounding to the plan
            ours, theirs = ours.astype("float32"), theirs.astype(ours.dtype).astype("float32")
        np.testing.assert_allclose(ours, theirs, tolerance, tolerance, strict=True)
    return wanted


@pytest.fixture
def agree_in(cupy):
    return _twins_agree


@pytest.fixture(params=["float32", "float64"])
def agree(request, agree_in):
    return functools.partial(agree_in, request.param)


@pytest.fixture(params=["float64", "bfloat16"])
def agree_in_halves_too(request, agree_in):
    return functools.partial(agree_in, request.param)


@pytest.fixture(autouse=True)
def _no_tf32(monkeypatch):
    monkeypatch.setattr(switches, "float32_matmul_precision", "highest")


def _on_gpu(array):
    return move(array, usable_device("cuda"))


def _cast(array, dtype):
    """A copy in the same order. Floats take the dtype, unless they are ``Wide``."""
    if isinstance(array, Wide):
        array, dtype = np.asarray(array), "float32" if dtype in HALVES else dtype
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


@pytest.mark.parametrize(
    ("dtype", "channels_last", "affine"),
    [
        ("float32", False, True),
        ("float32", True, False),
        ("float64", True, True),
        ("bfloat16", True, True),
    ],
)
def test_norms_of_channels(agree_in, dtype, channels_last, affine):
    def agree(name, *args):
        return agree_in(dtype, f"normalization.{name}", *args)

    x, grad = images(9, 6, 25, 7, channels_last=channels_last) + 20, sample(9, 6, 25, 7, seed=1)
    weight, bias = wide(*sample(2, 6)) if affine else (None, None)
    _, mean, variance = agree("batch_norm", x, weight, bias, 1e-5)
    statistics = wide(mean, variance**-0.5)
    agree("batch_norm_frozen", x, weight, bias, *statistics)
    for frozen in (False, True):
        agree("batch_norm_backward", grad, x, weight, *statistics, frozen, False)
    agree("move_average", sample(6), *wide(variance), 1.25, 0.1)
    _, *statistics = agree("group_norm", x, weight, bias, 3, 1e-5)
    agree("group_norm_backward", grad, x, weight, *wide(*statistics), False)


@pytest.mark.parametrize("axes", [(0,), (1,), (2,), (0, 1), (0, 2), (1, 2), (0, 1, 2)])
@pytest.mark.parametrize("shape", [(700, 3, 40), (1, 5, 1), (2, 9000, 2)])
def test_sums(agree_in_halves_too, shape, axes):
    x = images(*shape, channels_last=shape[0] == 2) / 16
    for keepdims in (False, True):  # the second meets the counts that the first has left
        agree_in_halves_too("summation.sum_axes", x, axes, keepdims)


def test_other_sums(agree_in):
    agree_in("bfloat16", "matmul.column_sums", sample(3000, 5))
    agree_in("bfloat16", "moments.vector_norm", sample(7, 300), 2, (1,), False)


WINDOWS = [
    Window((9,), (5,), (3,), (2,), (1,), (1,)),
    Window((7, 8), (3, 7), (3, 2), (2, 1), (1, 0), (2, 1)),
    Window((4, 5, 6), (3, 2, 2), (2, 2, 3), (1, 3, 3), (0, 1, 0), (1, 1, 1)),
]


@pytest.mark.parametrize("channels_last", [False, True])
@pytest.mark.parametrize("window", WINDOWS)
def test_pooling(agree_in_halves_too, window, channels_last):
    agree = agree_in_halves_too
    x = images(2, 3, *window.size, channels_last=channels_last).round()  # which makes ties
    x[0, 0].flat[1] = np.nan
    grad, divisors = sample(2, 3, *window.output), abs(sample(*window.output)) + 1
    _, winners = agree("pooling.max_pool", x, window)
    agree("pooling.max_pool_backward", grad, winners, window)
    agree("pooling.avg_pool", x, window, *wide(divisors))
    agree("pooling.avg_pool_backward", grad, window, *wide(divisors))


POINTS = Window((4, 5), (4, 5), (1, 1), (1, 1), (0, 0), (1, 1))


@pytest.mark.parametrize("window", [*WINDOWS, POINTS])
@pytest.mark.parametrize(
    ("algorithm", "channels", "groups"),
    [("im2col", 6, 2), ("im2col", 8, 1), ("direct", 4, 4), ("direct", 6, 2)],
)
def test_convolutions(agree_in_halves_too, monkeypatch, algorithm, channels, groups, window):
    def agree(name, *arrays):
        agree_in_halves_too(f"convolution.{algorithm}.{name}", *arrays, g, Workspace())

    g = Geometry(3, channels, 4, groups, *window)
    if groups == 1:
        monkeypatch.setattr(im2col, "MEMORY_SHARE", 0)  # an image at a time
    x, weight = images(*g.input_shape, channels_last=groups == 1), sample(*g.weight_shape, seed=1)
    grad = sample(*g.output_shape, seed=2)
    agree("forward", x, weight, sample(4) if channels < 8 else None)
    agree("backward_data", grad, weight)
    agree("backward_filter", x, grad)


def attention_agrees(agree, queries, keys, features, values, mask, dropout, causal):
    q = sample(2, queries, 4, features).swapaxes(1, 2)
    k, v = sample(2, 2, features, keys, seed=1).swapaxes(2, 3), sample(2, 2, keys, values, seed=2)
    scores = sample(2, 4, queries, keys, seed=3)
    masks = {"bools": scores[:, :1] > 0, "keys": scores[:1, :, :1], "huge": (scores > 0) * -1e9}
    masks["bools"][:, :, 0], masks["huge"][:, :, 0] = False, -1e9  # the first query sees nothing
    masks["huge"] = masks["huge"].view(Wide)
    settings = masks.get(mask), scores < 0.5 if dropout else None, 1.5**dropout, 0.25, causal
    out, logsumexp = agree("attention.attention", q, k, v, *settings)
    grads = sample(*out.shape, seed=4), *wide(sample(*logsumexp.shape))
    agree("attention.attention_gradients", *grads, q, k, v, out, *wide(logsumexp), *settings)


@pytest.mark.parametrize(
    ("dtype", "case"),
    [
        ("float32", (70, 130, 64, 64, None, False, True)),
        ("float32", (130, 70, 8, 52, None, False, True)),
        ("float32", (1, 65, 51, 3, None, False, False)),
        ("float64", (30, 7, 16, 9, "bools", True, False)),
        ("float32", (9, 20, 16, 16, "huge", False, False)),
        ("float32", (20, 9, 7, 16, "keys", False, True)),
    ],
)
def test_attention(agree_in, dtype, case):
    attention_agrees(functools.partial(agree_in, dtype), *case)


@pytest.mark.parametrize(
    ("dtype", "case"),
    [
        ("bfloat16", (70, 130, 64, 56, None, False, True)),
        ("bfloat16", (66, 70, 19, 64, None, False, False)),
        ("float16", (9, 20, 16, 16, "keys", True, True)),
        ("float32", (20, 9, 16, 12, None, False, True)),
    ],
)
def test_attention_on_tensor_cores(agree_in, monkeypatch, dtype, case):
    # The weights are rounded before they are multiplied. TF32 has float16's digits.
    tolerance = 4 * TOLERANCES["float16" if dtype == "float32" else dtype]
    monkeypatch.setattr(switches, "float32_matmul_precision", "high")
    attention_agrees(functools.partial(agree_in, dtype, tolerance=tolerance), *case)


def test_attention_keeps_fewer_rows_if_shared_memory_is_short(agree_in, monkeypatch):
    monkeypatch.setattr("minitorch_plus._kernels.cuda.attention.ROOMY", 40 << 10)
    attention_agrees(functools.partial(agree_in, "float32"), 70, 50, 64, 64, None, False, True)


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


def test_formulas_mix_halves_with_floats(agree_in):
    x, out = sample(5, 12), np.zeros((5, 12))
    agree_in("bfloat16", "elementwise.map_formula", out, np.add, [x, *wide(sample(12))])
    agree_in("float16", "dropout.scale_kept", x, sample(5, 1) > 0, 1.25)
    agree_in("float16", "copying.strided_copy", out, *wide(x))


PRODUCTS = {
    "transposed": lambda x: (x[0, 0].T, x[0, 1]),
    "one row": lambda x: (x[:1, 0, :1], x[0, 1].T),
    "one column": lambda x: (x[0, :, :, :1], x[1, :, :1]),
    "folded": lambda x: (x[..., :3], x[0, 0, :3]),
    "shared left": lambda x: (x[0, 0], x.swapaxes(2, 3)),
    "looped": lambda x: (x[:2].swapaxes(1, 2), x[:2].transpose(0, 2, 3, 1)),
    "broadcast": lambda x: (x[:, :1], x[:1].swapaxes(2, 3)),
    "with gaps": lambda x: (x[0, :, ::2, ::2], x[1, :, ::-1][:, :3]),
}


@pytest.mark.parametrize("layout", PRODUCTS)
@pytest.mark.parametrize("dtype", ["float32", "bfloat16"])
def test_products(cupy, dtype, layout):
    x = (sample(4, 5, 7, 6) * 4).round().astype(dtype)  # whose sums are exact in float32
    a, b = PRODUCTS[layout](x)
    exact, on_gpu = a.astype("f") @ b.astype("f"), PRODUCTS[layout](_on_gpu(x))
    bias = x.ravel()[: b.shape[-1]]
    np.testing.assert_array_equal(to_host(products.wide_matmul(*on_gpu)), exact, strict=True)
    got = to_host(products.matmul(*on_gpu, _on_gpu(bias)))
    assert got.dtype == dtype and np.array_equal(got, (exact + bias.astype("f")).astype(dtype))


def test_a_strided_convolution_of_halves_reaches_its_kernels(cupy):
    x, weight = (torch.tensor(sample(*shape)).bfloat16() for shape in [(2, 4, 7, 7), (4, 4, 3, 3)])
    got, wanted = (F.conv2d(x.to(at), weight.to(at), stride=2) for at in ("cuda", "cpu"))
    torch.testing.assert_close(got.cpu(), wanted)
