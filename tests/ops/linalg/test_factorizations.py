import math

import numpy as np
import pytest
from oracle import same, same_with_gradients, sample

import minitorch_plus as torch

KINDS = pytest.mark.parametrize("kind", [np.float64, np.complex128])


def sizes(factors):
    """What is left of the factors once their arbitrary signs and phases are gone."""
    return [(part * part.conj()).real for part in factors]


def eig_in_order(t, a):
    values, vectors = t.linalg.eig(a[0, :3, :3])
    order = (values.real + 0.1 * values.imag).argsort()
    return values[order], *sizes([vectors[:, order]])


ANY_SHAPE = {
    "svd": lambda t, a: sizes(t.linalg.svd(a, False)),
    "older svd": lambda t, a: sizes(a.svd()),
    "svdvals": lambda t, a: t.linalg.svdvals(a),
    "qr": lambda t, a: t.linalg.qr(a),
    "lu": lambda t, a: t.linalg.lu(a)[1:],
    "pinv": lambda t, a: t.linalg.pinv(a),
    "eigh": lambda t, a: sizes(t.linalg.eigh(a.mH @ a + a[:, :1].mH @ a[:, 1:2], "U"))[:1],
    "eigh's vectors": lambda t, a: sizes(t.linalg.eigh(a[:, :3, :3] + a[:, :3, :3].mH)),
    "eig": eig_in_order,
}


@KINDS
@pytest.mark.parametrize("shape", [(2, 4, 4), (2, 5, 3), (2, 3, 4)])
@pytest.mark.parametrize("name", ANY_SHAPE)
def test_values_and_two_derivatives_match(name, shape, kind):
    same_with_gradients(ANY_SHAPE[name], sample(*shape, dtype=kind), tolerance=1e-7)


@KINDS
def test_reflections_match(kind):
    a, tau, c = sample(2, 5, 3, dtype=kind), sample(2, 3, dtype=kind), sample(2, 5, 5, dtype=kind)
    same(lambda t, a: t.geqrf(a), a)
    same_with_gradients(lambda t, a, tau: t.orgqr(a, tau), a, tau)
    flags = [(left, transpose) for left in (True, False) for transpose in (True, False)]
    same_with_gradients(lambda t, *xs: [t.ormqr(*xs, *f) for f in flags], a, tau, c, order=1)


@KINDS
@pytest.mark.parametrize("hermitian", [True, False])
def test_ldl_pivots_as_lapack_does_and_solves_indefinite_systems(hermitian, kind):
    a, b = sample(30, 7, 7, dtype=kind), sample(7, 2, dtype=kind)
    a = a + (a.conj() if hermitian else a).swapaxes(1, 2)
    a[:15, range(7), range(7)] *= 0.01  # forces blocks of two
    same(lambda t, a: t.linalg.ldl_factor(a, hermitian=hermitian), a)
    factors = torch.linalg.ldl_factor(torch.tensor(a), hermitian=hermitian)
    x = torch.linalg.ldl_solve(*factors, torch.tensor(b), hermitian=hermitian)
    np.testing.assert_allclose(a @ x.numpy() - b, 0, atol=1e-9)


@pytest.mark.parametrize("seed", range(12))
def test_factors_multiply_back_whatever_the_shape(seed):
    a = torch.tensor(sample(*np.random.default_rng(seed).integers(0, 6, 3)))
    p, lower, upper = torch.linalg.lu(a)
    u, s, vh = torch.linalg.svd(a, False)
    q, r = torch.linalg.qr(a, "complete")
    for product in (p @ lower @ upper, u * s[:, None] @ vh, q @ r, a @ a.pinverse() @ a):
        assert product.shape == a.shape and torch.allclose(product, a)


def test_lu_without_pivoting_exchanges_no_rows():
    p, lower, upper = torch.linalg.lu(torch.tensor([[1.0, 2], [3, 4]]), pivot=False)
    assert (p.numel(), lower.tolist(), upper.tolist()) == (0, [[1, 0], [3, 1]], [[1, 2], [0, -2]])


def test_repeated_values_have_a_gradient_while_the_vectors_are_unused():
    same_with_gradients(lambda t, a: t.linalg.eigh(a)[0].sum(), np.eye(3), order=1)
    same_with_gradients(lambda t, a: t.linalg.svd(a)[1].sum(), np.eye(3), order=1)


def test_a_loss_that_depends_on_an_arbitrary_phase_is_refused():
    a = torch.tensor(sample(3, 3, dtype=np.complex128), requires_grad=True)
    with pytest.raises(RuntimeError, match="ill-defined"):
        torch.linalg.svd(a).U.imag.sum().backward()


@pytest.mark.parametrize("bad", [math.nan, math.inf])
@pytest.mark.parametrize(
    "name", ["svd", "eigh", "eig", "pinv", "qr", "inv", "det", "lu", "ldl_factor", "matrix_exp"]
)
def test_values_that_are_not_finite_give_our_error_or_spread(name, bad):
    try:
        result = getattr(torch.linalg, name)(torch.full((4, 4), bad))
    except torch.linalg.LinAlgError:
        assert name in ("svd", "eigh", "eig", "pinv")
    else:
        parts = result if isinstance(result, tuple) else [result]
        assert not all(part.isfinite().all() for part in parts)


def test_rank_follows_the_tolerances():
    a = np.diag([1, 1e-3, 1e-20])
    for limits in ({}, {"atol": 1e-2}, {"rtol": 1e-2}, {"atol": 1e-30}, {"tol": 1e-2}):
        same(lambda t, a, limits=limits: t.linalg.matrix_rank(a, **limits), a)


@pytest.mark.parametrize("shape", [(9, 6), (6, 9)])
@pytest.mark.parametrize("sparse", [False, True])
def test_low_rank_methods_recover_a_matrix_of_that_rank(shape, sparse):
    a = torch.tensor(sample(shape[0], 2) @ sample(2, shape[1]))
    for method, wanted in ((torch.svd_lowrank, a), (torch.pca_lowrank, a - a.mean(0))):
        u, s, v = method(a.to_sparse() if sparse else a, 3)
        assert torch.allclose(u * s @ v.T, wanted)


def test_results_go_to_out():
    a, out = torch.tensor(sample(3, 2)), (torch.empty(0).double(), torch.empty(0).double())
    result = torch.linalg.qr(a, out=out)
    assert result.Q is out[0] and torch.allclose(out[0] @ out[1], a)
