"""Softmax and layer norm, from their formulas, on rows that lie in every way."""

import numpy as np
import pytest
import torch
from oracle import sample

import minitorch_plus as mt


def agrees(program, *arrays):
    found = []
    for lib, dtype in (mt, np.float32), (torch, np.float64):
        leaves = [
            lib.from_numpy(x.astype(np.float32).astype(dtype)).requires_grad_() for x in arrays
        ]
        y = program(lib.nn.functional, *leaves)
        grads = lib.autograd.grad(y, leaves, y.new_tensor(sample(*y.shape, seed=9)))
        found.append([x.detach().numpy() for x in (y, *grads)])
    for ours, theirs in zip(*found, strict=True):
        np.testing.assert_allclose(ours, theirs, 2e-5, 2e-5 * np.nanmean(abs(theirs)))


@pytest.mark.parametrize("axis", range(4))
@pytest.mark.parametrize("order", [(0, 1, 2, 3), (0, 3, 1, 2), (3, 2, 1, 0)])
def test_softmax_along_any_axis_of_any_layout(axis, order):
    x = sample(3, 21, 2, 75) * 3 + 100
    x.flat[0], x.flat[-1] = -np.inf, np.nan
    agrees(lambda f, x: f.softmax(x[:, 1:].permute(order), axis), x)


@pytest.mark.parametrize("shape", [(2, 70_000), (132_000, 16), (1000, 3, 50)])
def test_long_rows_and_many_rows(shape):
    x, (weight, bias) = sample(*shape) + 20, sample(2, shape[-1])
    agrees(lambda f, x: f.softmax(x, 0) + f.softmax(x, -1), x)
    agrees(lambda f, x, *rest: f.layer_norm(x, shape[-1:], *rest), x, weight, bias)


def test_layer_norm_of_transposed_rows_with_spaced_weights():
    def program(f, x, both):
        return f.layer_norm(x.T, (50,), both[:, 0], both[:, 1])

    agrees(program, sample(50, 9), sample(50, 2))
