import numpy as np
import pytest
import torch
from oracle import assert_same, sample

import minitorch_plus as mt
from minitorch_plus._kernels.reference.convolution.plan import Plan
from minitorch_plus._ops.convolution.arguments import convolution_geometry
from minitorch_plus.backends import ConvPlan

ALGORITHMS = ["gemm", "implicit_gemm", "direct", "fft", "winograd"]
PASSES = ["forward", "backward_data", "backward_filter"]


def random_case(rng, algorithm):
    def pick(*choices):
        return int(rng.choice(choices))

    if algorithm == "winograd":
        size = pick(3, 4, 9, 18), pick(3, 7, 16)
        channels, filters = pick(1, 5, 16, 35), pick(1, 8, 19)
        return (
            (pick(1, 3), channels, *size),
            (filters, channels, 3, 3),
            {"padding": (pick(0, 1, 3), pick(0, 1, 2))},
        )
    dims, groups, per_group = pick(1, 2, 2, 3), pick(1, 1, 2, 5, 35), pick(1, 1, 3, 17)
    kernel, dilation = [pick(1, 2, 3) for _ in range(dims)], [pick(1, 1, 2) for _ in range(dims)]
    size = [(k - 1) * d + pick(1, 2, 6) for k, d in zip(kernel, dilation, strict=True)]
    settings = {
        "stride": [pick(1, 2, 3) for _ in size], "padding": [pick(0, 1, 3) for _ in size],
        "dilation": dilation, "groups": groups,
    }  # fmt: skip
    return (
        (pick(1, 3), groups * per_group, *size),
        (groups * pick(1, 1, 2, 9), per_group, *kernel),
        settings,
    )


def check(input_shape, weight_shape, settings, algorithm, dtype=np.float32, spoil=None):
    x, w = sample(*input_shape, dtype=dtype), sample(*weight_shape, seed=1, dtype=dtype)
    w /= np.sqrt(w[0].size)
    if spoil is not None:
        x[0, 0, 2, 2] = spoil
    leaves = [torch.tensor(a, requires_grad=True) for a in (x, w)]
    y = getattr(torch, f"conv{x.ndim - 2}d")(*leaves, **settings)
    grad = sample(*y.shape, seed=2, dtype=dtype) / dtype(np.sqrt(y[:, 0].numel()))
    wanted = [y, *torch.autograd.grad(y, leaves, torch.tensor(grad))]
    x, w, grad = map(mt.from_numpy, (x, w, grad))
    plan = ConvPlan(x.shape, w.shape, dtype=x.dtype, **settings, **dict.fromkeys(PASSES, algorithm))
    shared = mt.full((plan.workspace_bytes + 1,), 255, dtype=mt.uint8)[1:]
    for workspace in (None, shared):
        got = [
            plan.forward(x, w, workspace=workspace),
            plan.backward_data(grad, w, workspace=workspace),
            plan.backward_filter(x, grad, workspace=workspace),
        ]
        assert_same(got, wanted, 1e-4 if dtype == np.float32 else 1e-9)
    return plan


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("algorithm", [*ALGORITHMS, "auto"])
def test_every_pass_matches_pytorch(algorithm, dtype):
    rng = np.random.default_rng(0)
    for _ in range(25):
        check(*random_case(rng, algorithm), algorithm, dtype)


@pytest.mark.parametrize(
    ("x", "w", "dtype"),
    [
        ((40, 16, 30, 30), (24, 16, 3, 3), np.float32),
        ((8, 300, 8, 8), (200, 300, 3, 3), np.float32),
        ((5, 390, 30, 27), (17, 390, 3, 3), np.float32),
        ((5, 384, 30, 27), (41, 384, 3, 3), np.float32),
        ((25, 16, 30, 30), (24, 16, 3, 3), np.float64),
        ((1, 700, 4, 4), (130, 700, 3, 3), np.float64),
    ],
)
def test_winograd_in_chunks_of_tiles_and_of_filters(x, w, dtype):
    check(x, w, {"padding": 1}, "winograd", dtype)


def test_winograd_adds_a_bias_to_every_panel_of_filters():
    shapes = (2, 130, 10, 10), (150, 130, 3, 3), (150,)
    x, w, bias = (sample(*shape, dtype=np.float32) for shape in shapes)
    plan = Plan(convolution_geometry(x.shape, w.shape, 1, 0, 1, 1), x.dtype, ("winograd",) * 3)
    wanted = torch.conv2d(*map(torch.tensor, (x, w / 32, bias)))
    assert_same(mt.from_numpy(plan.forward(x, w / 32, bias)), wanted, 1e-4)


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize(
    ("x", "w", "settings"),
    [
        ((2, 128, 5, 6), (9, 128, 3, 3), {"padding": 1, "stride": 2}),
        ((1, 256, 7), (6, 128, 2), {"groups": 2, "dilation": 2}),
        ((1, 128, 3, 3, 3), (128, 1, 2, 1, 3), {"groups": 128}),
    ],
)
def test_implicit_gemm_skips_the_gaps_between_wide_pixels(x, w, settings, dtype):
    check(x, w, settings, "implicit_gemm", dtype)


@pytest.mark.parametrize("value", [np.nan, np.inf])
def test_winograd_neither_hides_nor_smears_a_value_that_is_not_finite(value):
    check((2, 16, 12, 12), (16, 16, 3, 3), {"padding": 1}, "winograd", spoil=value)


def test_benchmark_mode_times_only_on_a_gpu_and_only_exact_algorithms(monkeypatch):
    timed, seconds = set(), Plan._seconds
    monkeypatch.setattr(mt.backends.cudnn, "benchmark", True)
    monkeypatch.setattr(Plan, "_seconds", lambda *args: timed.add(args[2]) or seconds(*args))
    plan = check((2, 4, 8, 8), (4, 4, 3, 3), {}, "auto")
    assert timed == ({"gemm", "direct"} if plan.device.type == "cuda" else set())


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_small_winograd_tiles_give_exact_zeros_under_any_masked_filter(dtype):
    x, w = np.zeros((2, 20, 9, 9), dtype), sample(20, 20, 3, 3, dtype=dtype)
    x[:, 7, 4, 4], w[11, 7, 0, 1], w[7, 5, 2] = 0.7, 0, 0
    small = dict.fromkeys(PASSES[:2], "winograd_2x2")
    plan = ConvPlan(x.shape, w.shape, padding=1, dtype=mt.from_numpy(x).dtype, **small)
    space = mt.empty(plan.workspace_bytes, dtype=mt.uint8)
    for ours, theirs in (plan.forward, torch.conv2d), (plan.backward_data, torch.conv_transpose2d):
        got = ours(mt.from_numpy(x), mt.from_numpy(w), workspace=space)
        wanted = theirs(torch.tensor(x), torch.tensor(w), padding=1)
        assert_same((got, got == 0), (wanted, wanted == 0))
    with pytest.raises(ValueError, match="no such pass"):
        ConvPlan(x.shape, w.shape, backward_filter="winograd_2x2")


def test_out_receives_the_result():
    out = mt.zeros(1, 1, 2)
    assert (
        ConvPlan((1, 1, 3), (1, 1, 2)).forward(mt.ones(1, 1, 3), mt.ones(1, 1, 2), out=out) is out
    )
    assert out.tolist() == [[[2, 2]]]


def test_bad_requests_say_why():
    with pytest.raises(ValueError, match=r"'winograd'.*backward_data.*stride \(2, 2\)"):
        ConvPlan((1, 1, 8, 8), (1, 1, 3, 3), stride=2, backward_data="winograd")
    with pytest.raises(ValueError, match="'fastest'"):
        ConvPlan((1, 1, 8, 8), (1, 1, 3, 3), forward="fastest")
    plan, x, w = ConvPlan((1, 1, 8, 8), (1, 1, 3, 3)), mt.ones(1, 1, 8, 8), mt.ones(1, 1, 3, 3)
    with pytest.raises(RuntimeError, match=r"\(1, 1, 7, 8\)"):
        plan.forward(x[:, :, 1:], w)
    with pytest.raises(RuntimeError, match="float64"):
        plan.forward(x.double(), w)
    with pytest.raises(ValueError, match=str(plan.workspace_bytes)):
        plan.forward(x, w, workspace=mt.empty(3, dtype=mt.uint8))
