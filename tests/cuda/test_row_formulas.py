"""Softmax, cross-entropy and the norms, whose kernels are made from their formulas."""

import numpy as np
import pytest
import torch
from oracle import sample

import minitorch_plus as mt
from minitorch_plus._kernels.cuda.row_maps import map_rows

# Teams of one thread, of part of a warp, of several warps and of a block; and many rows for each.
SHAPES = [(3, 2), (2, 3, 37), (7, 260), (2, 1500), (300, 1030)]


@pytest.fixture
def agrees(cupy):
    """Holds a program's result and gradients on the GPU against PyTorch's in float64."""

    def results(lib, program, leaves):
        y = program(lib.nn.functional, *[x.requires_grad_() for x in leaves])
        seed = y.new_tensor(np.round(sample(*y.shape, seed=9) * 8) / 8)
        return [x.detach().cpu().double().numpy() for x in (y, *lib.autograd.grad(y, leaves, seed))]

    def check(program, *arrays, dtype=mt.float32, tolerance=2e-5):
        leaves = [mt.from_numpy(array).to("cuda", dtype) for array in arrays]
        exact = [torch.from_numpy(x.cpu().double().numpy()) for x in leaves]
        found = results(mt, program, leaves), results(torch, program, exact)
        for ours, theirs in zip(*found, strict=True):
            np.testing.assert_allclose(ours, theirs, tolerance, tolerance * np.nanmean(abs(theirs)))

    return check


@pytest.mark.parametrize("shape", SHAPES)
def test_softmax_along_any_axis(agrees, shape):
    x = sample(*shape) * 3 + 100
    agrees(lambda f, x: f.log_softmax(x, 0), x)
    x.flat[0], x.flat[-1] = -np.inf, np.nan
    agrees(lambda f, x: f.softmax(x, -1), x)


@pytest.mark.parametrize("shape", SHAPES[1:])
def test_layer_norm(agrees, shape):
    x, (weight, bias) = sample(*shape) + 20, sample(2, shape[-1])
    agrees(lambda f, x, *rest: f.layer_norm(x, shape[-1:], *rest), x, weight, bias)


@pytest.mark.parametrize(("dtype", "tolerance"), [(mt.float64, 1e-12), (mt.bfloat16, 2**-8)])
def test_rms_norm_of_rows_that_are_not_aligned(agrees, dtype, tolerance):
    def program(f, x, weight):
        return f.rms_norm(x[::2, 1:], (40,), weight, 1e-3)

    agrees(program, sample(9, 41), sample(40), dtype=dtype, tolerance=tolerance)


def test_a_constant_row_is_exact_and_digits_are_kept_around_a_large_mean(cupy):
    x = np.stack([np.full(1000, 3e38), np.full(1000, 0.1), sample(1000) + 1e6]).astype(np.float32)
    ones = mt.ones(1000, device="cuda")
    y = mt.nn.functional.layer_norm(mt.from_numpy(x).cuda(), (1000,), ones, ones * 0).cpu().numpy()
    centred = x[2] - x[2].mean(dtype=np.float64)
    assert not y[:2].any()
    np.testing.assert_allclose(y[2], centred / np.sqrt(centred.var() + 1e-5), atol=1e-5)


@pytest.mark.parametrize("weighted", [False, True])
def test_cross_entropy(agrees, weighted):
    def program(f, x):
        target = x.new_tensor([0, 149, 7]).long()
        weight = x.new_tensor(abs(sample(150))) if weighted else None
        return f.cross_entropy(x.T, target, weight, ignore_index=7, label_smoothing=0.2 * weighted)

    agrees(program, sample(150, 3))


def test_each_takes_one_launch_and_a_norms_parameters_one_more(tally):
    x = mt.ones(4, 64, 48, device="cuda", requires_grad=True)
    norm = mt.nn.LayerNorm(48, device="cuda")
    tally.clear()
    y = norm(x).softmax(-1)
    mt.autograd.grad(y, [x, *norm.parameters()], x.detach())
    assert tally.kernels == ["formula"] * 5
    assert tally.calls == 5


def test_a_formula_may_have_many_arrays_numbers_and_dimensions(cupy):
    def polynomial(*arrays):
        return sum(x * (k + 1) + k for k, x in enumerate(arrays * 2))

    shape = (2, 3, 2, 3, 2, 3, 5)
    kinds = [np.float16, np.float32, np.int16] * 4
    arrays = [(sample(*shape, seed=k) * 3).round().astype(kind) for k, kind in enumerate(kinds)]

    def windows(xp):  # each broadcasts along one dimension, and runs backwards along the last
        return [xp.asarray(x).take([0], k % 6)[..., ::-1] for k, x in enumerate(arrays)]

    out = cupy.empty(shape, np.float32)
    assert map_rows(out, polynomial, windows(cupy)) is out
    np.testing.assert_array_equal(out.get(), polynomial(*[x.astype(int) for x in windows(np)]))
