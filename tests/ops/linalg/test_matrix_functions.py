import math

import numpy as np
import pytest
from oracle import same, same_error, same_with_gradients, sample

import minitorch_plus as torch


@pytest.mark.parametrize("order", ["fro", "nuc", 1, -1, 2, -2, math.inf, -math.inf])
def test_norms_and_condition_numbers_match(order):
    same_with_gradients(lambda t, a: t.linalg.norm(a * a, order, (2, 0), True), sample(3, 2, 4))
    same(lambda t, a: t.linalg.cond(a, order), sample(2, 3, 3))
    # Finite differences, since PyTorch's own backward pass fails for "fro".
    a = torch.tensor(sample(3, 3), requires_grad=True)
    assert torch.autograd.gradcheck(lambda a: torch.linalg.cond(a, order), [a])
    assert torch.autograd.gradgradcheck(lambda a: torch.linalg.cond(a, order), [a])


def test_a_singular_matrix_is_infinitely_ill_conditioned():
    same(lambda t, a: t.linalg.cond(a, 1), np.ones((2, 2)))


@pytest.mark.parametrize("scale", [1e-4, 1, 8])
@pytest.mark.parametrize("kind", [np.float64, np.complex128])
def test_the_exponential_matches_at_any_scale(scale, kind):
    a = sample(2, 3, 3, dtype=kind) * np.array([scale, 0.1])[:, None, None]
    same_with_gradients(lambda t, a: a.matrix_exp(), a, tolerance=1e-8)


@pytest.mark.parametrize("n", [-3, -1, 0, 1, 2, 6])
def test_powers_match(n):
    same_with_gradients(lambda t, a: a.matrix_power(n), sample(2, 3, 3), order=1)


def test_integer_powers_stay_integers():
    same(lambda t, a: [a.matrix_power(n) for n in (0, 30)], np.array([[1, 1], [1, 0]]))


def test_products_match():
    chain = sample(4), sample(4, 2), sample(2, 5), sample(5, 3)
    same_with_gradients(lambda t, *xs: t.linalg.multi_dot(xs), *chain)
    x, y = sample(2, 3, dtype=np.complex128), sample(1, 3, dtype=np.complex128)
    same_with_gradients(lambda t, x, y: [t.linalg.vecdot(x, y), t.linalg.cross(x, y)], x, y)


def test_vandermonde_matrices_match():
    same_with_gradients(lambda t, x: t.linalg.vander(x, N=4), sample(2, 3))
    same(lambda t, x: [t.vander(x), t.vander(x, 2, True), t.vander(x, 0)], np.arange(3, dtype="i"))


@pytest.mark.parametrize(
    "call",
    [
        lambda t, a: t.linalg.norm(a, 3),
        lambda t, a: t.linalg.norm(a[None], 2),
        lambda t, a: t.linalg.matrix_norm(a, dim=(0, -2)),
        lambda t, a: t.linalg.cond(a, 1),
        lambda t, a: t.linalg.cross(a[:, :2], a[:, :2], dim=5),
        lambda t, a: t.linalg.multi_dot([a, a]),
        lambda t, a: t.linalg.matrix_power(a, 2),
    ],
)
def test_bad_arguments_are_refused(call):
    same_error(call, sample(2, 3))
