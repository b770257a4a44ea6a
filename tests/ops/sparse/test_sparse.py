import numpy as np
import pytest
from oracle import same, same_error, same_with_gradients, sample

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

REPEATING = [[2, 0, 2, 1], [1, 3, 1, 0]]


def matrix(lib, values):
    return lib.sparse_coo_tensor(REPEATING, values, (3, 4))


def other(lib, values):
    return lib.sparse_coo_tensor([[0, 2, 1, 0], [0, 1, 2, 3]], values.flip(0), (3, 4))


def rows(lib, dense):
    return lib.sparse_coo_tensor([[2, 0, 2]], dense, (3, 4))


def described(result):
    """Its layout and elements; the stored entries may differ."""
    return result.is_sparse, result.sparse_dim(), result.to_dense()


@pytest.mark.parametrize(
    "program",
    [
        lambda lib, v, d: matrix(lib, v).to_dense(),
        lambda lib, v, d: matrix(lib, v).coalesce().values(),
        lambda lib, v, d: rows(lib, d).to_dense(),
        lambda lib, v, d: d.relu().to_sparse().to_dense(),
        lambda lib, v, d: d + matrix(lib, v),
        lambda lib, v, d: (matrix(lib, v) + other(lib, v)).to_dense(),
        lambda lib, v, d: (matrix(lib, v) * 3 / 2).to_dense(),
        lambda lib, v, d: (matrix(lib, v) * d).to_dense() + d,
        lambda lib, v, d: matrix(lib, v).t().to_dense(),
        lambda lib, v, d: d.sparse_mask(matrix(lib, v).detach().coalesce()).to_dense(),
        lambda lib, v, d: lib.sparse.mm(matrix(lib, v), d.t()),
        lambda lib, v, d: lib.sparse.mm(matrix(lib, v), other(lib, v).t()).to_dense(),
        lambda lib, v, d: lib.sparse.addmm(d[:, :3], matrix(lib, v), d.t(), beta=2, alpha=3),
        lambda lib, v, d: lib.spmm(matrix(lib, v.detach()), d.t()),
        lambda lib, v, d: matrix(lib, v.detach()) @ d.t(),
        lambda lib, v, d: lib.sparse.sum(matrix(lib, v)),
        lambda lib, v, d: lib.sparse.sum(matrix(lib, v), 0).to_dense(),
        lambda lib, v, d: lib.sparse.sum(rows(lib, d), 0),
        lambda lib, v, d: lib.sparse.sum(rows(lib, d), 1).to_dense(),
    ],
)
def test_values_and_gradients_agree_with_pytorch(program):
    same_with_gradients(program, sample(4), sample(3, 4), order=1)


def test_second_derivatives_of_a_product_agree_with_finite_differences():
    import minitorch_plus as lib

    inputs = [lib.tensor(sample(*s, dtype=complex), requires_grad=True) for s in ((4,), (4, 2))]
    assert lib.autograd.gradcheck(lambda v, d: lib.sparse.mm(matrix(lib, v), d), inputs)
    assert lib.autograd.gradgradcheck(lambda v, d: lib.sparse.mm(matrix(lib, v), d), inputs)


@pytest.mark.parametrize(
    "program",
    [
        lambda lib, s, d: d.add_(s, alpha=-0.5),
        lambda lib, s, d: d.sub_(rows(lib, d.clone())),
        lambda lib, s, d: s.add_(s * 2),
        lambda lib, s, d: s - s.t().t() * s,
        lambda lib, s, d: s.mul_(lib.tensor(2.0)).div_(3).neg_(),
        lambda lib, s, d: s.abs().sqrt().pow(3),
        lambda lib, s, d: s.half() * 2,
        lambda lib, s, d: s.clone().zero_(),
        lambda lib, s, d: lib.zeros_like(s),
        lambda lib, s, d: s.norm(),
        lambda lib, s, d: s.sum(),
        lambda lib, s, d: s.sum(1),
        lambda lib, s, d: d.t() @ s,
        lambda lib, s, d: lib.mm(s, d.t()),
        lambda lib, s, d: lib.mv(s, d[0]),
        lambda lib, s, d: s.sparse_mask(d.relu().to_sparse()),
        lambda lib, s, d: (d * (d[:, :1] > 0)).to_sparse(1),
        lambda lib, s, d: (s._values().mul_(2), s)[1],
        lambda lib, s, d: lib.sparse_coo_tensor(size=(2, 3)),
    ],
)
def test_results_have_pytorchs_layout_and_elements(program):
    same(lambda lib, v, d: described(program(lib, matrix(lib, v), d)), sample(4), sample(3, 4))


def test_stored_entries_are_pytorchs():
    def program(lib, v):
        s = matrix(lib, v)
        c = s.coalesce()
        return s._indices(), s._values(), s._nnz(), s.is_coalesced(), c.indices(), c.values()

    same(program, sample(4))


def test_a_sparse_leaf_collects_a_sparse_gradient():
    def program(lib, v, d):
        s = matrix(lib, v).requires_grad_()
        for _ in range(2):
            lib.sparse.mm(s, d).square().sum().backward()
        return described(s.grad), s.grad.coalesce().indices()

    same(program, sample(4), sample(4, 2))


@pytest.mark.parametrize(
    "indices, values, size, match",
    [
        ([[0, 3]], [1, 2], (3,), "size is 3 but found index 3"),
        ([[0, -1]], [1, 2], (3,), "negative index -1"),
        ([[0, 1]], [1], (3,), "nnz"),
        ([0, 1], [1, 2], (3,), "sparse_dim x nnz"),
        ([[0, 1]], [1, 2], (3, 2), r"\[3, 2\]"),
    ],
)
def test_indices_are_checked_on_construction(indices, values, size, match):
    same_error(
        lambda lib: lib.sparse_coo_tensor(indices, values, size, check_invariants=True), match=match
    )


@pytest.mark.parametrize(
    "program",
    [
        lambda s, d: s.values(),
        lambda s, d: s + d,
        lambda s, d: s + 1,
        lambda s, d: s.exp(),
        lambda s, d: s + s.t(),
        lambda s, d: d.coalesce(),
        lambda s, d: d.to_sparse(3),
        lambda s, d: d.to_sparse(1).t(),
    ],
)
def test_refused(program):
    same_error(lambda lib, v, d: program(matrix(lib, v), d), np.ones(4), np.ones((3, 4)))
