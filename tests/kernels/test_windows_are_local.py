"""By default, each result of a convolution is made of its own window's products and no others."""

import numpy as np
import pytest
import torch
from oracle import sample

import minitorch_plus as mt

# Many tiles with few filters, and the reverse.
SHAPES = [((4, 32, 21, 20), 48), ((2, 130, 9, 8), 150)]


@pytest.fixture(params=["tuned", "reference"], autouse=True)
def _either_kernels(request, kernels):
    kernels(request.param)


def passes(lib, x, weight, grad):
    x, weight = (lib.tensor(a, requires_grad=True) for a in (x, weight))
    y = lib.conv2d(x, weight, padding=1)
    found = y, *lib.autograd.grad(y, (x, weight), lib.tensor(grad))
    return [t.detach().numpy() for t in found]


def operands(shape, filters):
    shapes = shape, (filters, shape[1], 3, 3), (shape[0], filters, *shape[2:])
    return [sample(*s, seed=i, dtype=np.float32) for i, s in enumerate(shapes)]


@pytest.mark.parametrize(("shape", "filters"), SHAPES)
@pytest.mark.parametrize("mask", ["none", "causal", "one tap of the last filter", "pruned"])
def test_a_result_is_zero_just_where_every_product_is(shape, filters, mask):
    x, weight, grad = operands(shape, filters)
    x, grad = x * (x > 3.2), grad * (grad > 3.2)
    x[0, -1, 4, 4] = grad[0, -1, 4, 4] = 0.3
    if mask == "causal":
        weight[:, :, 1, 1:] = weight[:, :, 2] = 0
    elif mask == "pruned":
        weight[1:] *= weight[1:] > 0
    elif mask != "none":
        x[0, :-1] = grad[0, :-1] = weight[-1, -1, 0, 0] = 0
    counts = passes(torch, *((a != 0).astype(float) for a in (x, weight, grad)))
    wanted = passes(torch, *(a.astype(float) for a in (x, weight, grad)))
    for got, count, exact in zip(passes(mt, x, weight, grad), counts, wanted, strict=True):
        assert not got[count == 0].any() and (count == 0).any()
        np.testing.assert_allclose(got, exact, atol=1e-4)


@pytest.mark.parametrize(("shape", "filters"), SHAPES)
@pytest.mark.parametrize("value", [-1e9, 3e38, np.inf, np.nan])
@pytest.mark.parametrize("spoilt", [0, 2], ids=["input", "gradient"])
def test_an_outlier_changes_no_bit_of_results_that_cannot_see_it(shape, filters, value, spoilt):
    arrays = operands(shape, filters)
    before = passes(mt, *arrays)
    marks = [np.ones(a.shape) for a in arrays]
    marks[spoilt][1, 3, -1, 2], arrays[spoilt][1, 3, -1, 2] = np.nan, value
    for old, new, marked in zip(before, passes(mt, *arrays), passes(torch, *marks), strict=True):
        blind = ~np.isnan(marked)
        np.testing.assert_array_equal(new[blind], old[blind])


@pytest.mark.parametrize(("shape", "filters"), SHAPES)
@pytest.mark.parametrize("padding", [0, 1, (3, 2)])
def test_results_that_are_computed_again_are_right(shape, filters, padding):
    x, weight, _ = operands(shape, filters)
    bias, x[1, 3, 0, 2], weight[5, :, 0], weight[7, 2, 1:] = weight[:, 0, 0, 0] + 1, np.inf, 0, 0

    def results(lib, kind):
        given = [lib.tensor(a, dtype=kind, requires_grad=True) for a in (x, weight, bias)]
        y = lib.conv2d(*given, padding=padding)
        seed = lib.tensor(sample(*y.shape, dtype=np.float32), dtype=kind)
        return y.detach().numpy(), lib.autograd.grad(y, given[0], seed)[0].numpy()

    for _ in range(4):  # by then it has a script
        for got, exact in zip(results(mt, mt.float32), results(torch, torch.float64), strict=True):
            np.testing.assert_allclose(got, exact, atol=3e-4)


def test_a_narrow_blur_of_dots_is_never_negative():
    x, weight, grad = operands(*SHAPES[0])
    weight[...] = np.exp(-np.add.outer([1, 0, 1], [1, 0, 1]) * 12.0)
    y, grad_x, _ = passes(mt, x * (x > 3), weight, grad * (grad > 3))
    assert y.min() == grad_x.min() == 0


def test_a_weight_gradient_keeps_its_digits_over_a_large_image():
    x, weight = mt.full((1, 1, 1026, 1026), 0.1), mt.ones(1, 1, 3, 3, requires_grad=True)
    mt.conv2d(x, weight).sum().backward()
    np.testing.assert_allclose(weight.grad.numpy(), 0.1 * 1024**2, rtol=2e-5)
