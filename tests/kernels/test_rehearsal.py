"""A small job's launch is repeated without its twin, and gives what the twin gave."""

import numpy as np
import pytest
import torch

import minitorch_plus as mt
from minitorch_plus._dispatch.bind import forget_plans


def normalised(library, x, weight, bias):
    leaves = [library.from_numpy(array).requires_grad_() for array in (x, weight, bias)]
    y = library.nn.functional.layer_norm(leaves[0], (5,), *leaves[1:]).softmax(-1).log_softmax(1)
    grads = library.autograd.grad((y * y).sum(), leaves)
    return [t.detach().numpy() for t in (y, *grads)]


def unaligned(array):
    moved = np.ndarray(array.shape, array.dtype, np.zeros(array.nbytes + 1, np.uint8), 1)
    moved[...] = array
    return moved


@pytest.mark.parametrize("first", ["plain", "tied", "unaligned"])
def test_later_calls_use_their_own_operands(first):
    forget_plans()
    random, kept = np.random.default_rng(0), []
    for kind in (first, "plain", "unaligned", "tied", "plain"):
        x, weight, bias = (random.standard_normal(s, np.float32) for s in ((3, 5), 5, 5))
        bias = weight if kind == "tied" else bias
        given = unaligned(x) if kind == "unaligned" else x
        kept += zip(
            normalised(mt, given, weight, bias), normalised(torch, x, weight, bias), strict=True
        )
    for ours, theirs in kept:
        np.testing.assert_allclose(ours, theirs, 1e-4, 1e-5)


@pytest.mark.parametrize("dtype", [np.float32, np.float16])
def test_later_calls_of_a_formula_use_their_own_numbers(dtype):
    forget_plans()
    random = np.random.default_rng(0)

    def program(library, x, y, number):
        x, y = library.from_numpy(x), library.from_numpy(y)
        found = (
            x * number,
            number - x,
            x * y,
            x.masked_fill(y > 0, number),
            x.double(),
            x.t().clone(),
        )
        return [*found, x.t().contiguous(), x > number, x**number]

    kept = []
    for number in (2, 1, 4, 0.5, -0.0, 3.0, 2.0):
        x, y = random.integers(1, 8, (2, 300, 200)).astype(dtype)
        kept += zip(program(mt, x, y, number), program(torch, x, y, number), strict=True)
    for ours, theirs in kept:
        np.testing.assert_allclose(ours.numpy(), theirs.numpy(), 1e-3, strict=True)
