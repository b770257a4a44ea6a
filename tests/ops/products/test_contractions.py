"""Products and ``einsum`` give PyTorch's values and derivatives."""

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st
from oracle import same, same_error, same_with_gradients, sample

from minitorch_plus._ops.products.contraction_order import contraction_order

CASES = {
    "mm": [(2, 3), (3, 4)],
    "bmm": [(2, 3, 4), (2, 4, 5)],
    "mv": [(2, 3), (3,)],
    "dot": [(3,), (3,)],
    "vdot": [(3,), (3,)],
    "outer": [(2,), (3,)],
    "inner": [(2, 3), (4, 2, 3)],
    "kron": [(2, 3), (2, 1, 2)],
    "cross": [(2, 3), (1, 3)],
    "tensordot": [(2, 3, 4), (3, 4, 5)],
    "addmm": [(4,), (2, 3), (3, 4)],
    "addmv": [(1,), (2, 3), (3,)],
    "addr": [(3,), (2,), (3,)],
    "addbmm": [(5,), (2, 3, 4), (2, 4, 5)],
    "baddbmm": [(3, 1), (2, 3, 4), (2, 4, 5)],
}


@pytest.mark.parametrize("name", CASES)
@pytest.mark.parametrize("dtype", [float, complex])
def test_products(name, dtype):
    arrays = [sample(*shape, seed=i, dtype=dtype) for i, shape in enumerate(CASES[name])]
    same_with_gradients(lambda t, *xs: getattr(t, name)(*xs), *arrays)
    if "add" in name:
        same_with_gradients(lambda t, *xs: getattr(t, name)(*xs, beta=0.5, alpha=-2), *arrays)


def test_a_beta_of_zero_ignores_nan():
    same_with_gradients(lambda t, c, a: c.addmm(a, a, beta=0), np.full(2, np.nan), sample(2, 2))


def test_bilinear():
    arrays = sample(6, 2, 3), sample(6, 2, 4), sample(5, 3, 4), sample(5)
    same_with_gradients(lambda t, *xs: t.nn.functional.bilinear(*xs), *arrays)


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(st.lists(st.text("abcD", max_size=3), min_size=1, max_size=9), st.randoms())
def test_any_equation_matches(terms, random):
    sizes = {"a": 2, "b": 3, "c": 1, "D": 4}
    letters = sorted(set("".join(terms)))
    output = "->" + "".join(random.sample(letters, random.randint(0, len(letters))))
    equation = ",".join(terms) + random.choice([output, ""])
    arrays = [sample(*map(sizes.get, term), seed=i) for i, term in enumerate(terms)]
    same_with_gradients(lambda t, *xs: t.einsum(equation, *xs), *arrays, order=1)


@pytest.mark.parametrize("equation", ["...ij,...jk", "i...j,...jk->k...", "...j,...jk->k"])
def test_an_ellipsis_broadcasts(equation):
    same_with_gradients(lambda t, *xs: t.einsum(equation, xs), sample(2, 1, 3), sample(2, 3, 4))


def test_subscripts_can_be_lists():
    same(lambda t, a, b: t.einsum(a, [..., 30], b, [30, 1], [1, ...]), sample(2, 3), sample(3, 4))


@pytest.mark.parametrize("length", [4, 12])
def test_a_chain_of_matrices_is_multiplied_from_its_vector(length):
    chain = [(i, i + 1) for i in range(length)] + [(length,)]
    order = contraction_order(chain, (0,), dict.fromkeys(range(length + 1), 50))
    assert order == [(length - 1 - i, length + i) for i in range(length)]


@pytest.mark.parametrize(
    "equation", ["ij", "i,jk", "ij,ij", "ii,jk", "ij,jk->z", "ij,jk->ii", "i.,j1"]
)
def test_bad_equations_raise(equation):
    same_error(lambda t, *xs: t.einsum(equation, *xs), sample(2, 3), sample(3, 4))
