import copy
import io
import pickle

import numpy as np
import pytest
import torch
from oracle import assert_same, same, same_error, same_with_gradients, sample

import minitorch_plus as mt

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

STARTS, COLUMNS = [0, 2, 2, 5], [1, 3, 0, 1, 2]


def csr(lib, values):
    return lib.sparse_csr_tensor(STARTS, COLUMNS, values, (3, 4, *values.shape[1:]))


def other(lib, values):
    return lib.sparse_csr_tensor([0, 2, 4, 5], [0, 1, 1, 2, 2], values.flip(0), (3, 4))


def batch(lib, values):
    starts, columns = [STARTS, [0, 2, 4, 5]], [COLUMNS, [0, 1, 1, 2, 2]]
    return lib.sparse_csr_tensor(starts, columns, lib.stack([values, values * 2]), (2, 3, 4))


def narrow(lib, values):
    return lib.sparse_csr_tensor(lib.tensor(STARTS).int(), lib.tensor(COLUMNS).int(), values)


def stored(x):
    """Everything that a tensor shows of how it is stored."""
    layout = str(x.layout)
    if layout == "torch.strided":
        return x
    if x.is_sparse:
        x = x.coalesce()
    names = {"coo": ["indices"], "csr": ["crow_indices", "col_indices"]}
    parts = [getattr(x, name)() for name in names.get(layout[-3:], ["ccol_indices", "row_indices"])]
    facts = tuple(x.shape), x._nnz(), x.sparse_dim(), x.dense_dim(), x.is_sparse, x.is_sparse_csr
    return layout, parts, x.values(), facts


MADE = [
    lambda lib, v, d: csr(lib, v),
    lambda lib, v, d: csr(lib, v).t(),
    lambda lib, v, d: csr(lib, lib.stack([v, -v], 1)),
    lambda lib, v, d: batch(lib, v),
    lambda lib, v, d: batch(lib, v).mT,
    lambda lib, v, d: narrow(lib, v.half()),
    lambda lib, v, d: lib.sparse_csc_tensor(STARTS, COLUMNS, v, dtype=lib.float32),
    lambda lib, v, d: lib.sparse_compressed_tensor(
        [0, 0], v[:0].long(), [], (1, 3), layout=lib.sparse_csr
    ),
    lambda lib, v, d: (d > 0).to_sparse_csr(),
    lambda lib, v, d: csr(lib, v).requires_grad_(),
]


@pytest.mark.parametrize(
    "program",
    [
        *MADE,
        lambda lib, v, d: d.relu().to_sparse_csc(),
        lambda lib, v, d: d.view(3, 2, 2).to_sparse(layout=lib.sparse_csr, dense_dim=1),
        lambda lib, v, d: d.view(3, 2, 2).to_sparse_csc(),
        lambda lib, v, d: lib.sparse_coo_tensor([[2, 0, 2], [1, 3, 1]], v[:3]).to_sparse_csr(),
        lambda lib, v, d: narrow(lib, v).to_sparse_csc(),
        lambda lib, v, d: narrow(lib, v).t().to_sparse_coo(),
        lambda lib, v, d: batch(lib, v).to_sparse_csc(),
        lambda lib, v, d: batch(lib, v).mT.to_dense(),
        lambda lib, v, d: batch(lib, v)[1],
        lambda lib, v, d: csr(lib, v)[2],
        lambda lib, v, d: csr(lib, v).t()[1, -1],
        lambda lib, v, d: csr(lib, v).t().abs().sqrt() * 2,
        lambda lib, v, d: csr(lib, v).add(other(lib, v), alpha=3),
        lambda lib, v, d: csr(lib, v).mul_(other(lib, v)),
        lambda lib, v, d: csr(lib, v) * d,
        lambda lib, v, d: csr(lib, v) + d,
        lambda lib, v, d: csr(lib, v).sum(1, keepdim=True),
        lambda lib, v, d: csr(lib, v).t().fill_(2),
        lambda lib, v, d: csr(lib, v).zero_(),
        lambda lib, v, d: (csr(lib, v).t().to_dense(), csr(lib, v).sin_(), v)[2],
        lambda lib, v, d: (lib.manual_seed(0), csr(lib, v).normal_())[1],
        lambda lib, v, d: lib.zeros_like(csr(lib, v)),
        lambda lib, v, d: lib.empty_like(csr(lib, v)).fill_(1),
        lambda lib, v, d: lib.zeros(2, 3, layout=lib.sparse_csc),
        lambda lib, v, d: d.t().sparse_mask(csr(lib, v).t()),
        lambda lib, v, d: (csr(lib, v) @ other(lib, v).t()).to_dense(),
        lambda lib, v, d: lib.sparse.spdiags(d, lib.tensor([0, -1, 2]), (3, 5), lib.sparse_csr),
        lambda lib, v, d: lib.sparse.sampled_addmm(
            csr(lib, v), lib.stack([d, -d]), lib.stack([d.t() @ d] * 2)
        ),
    ],
)
def test_stored_entries_are_pytorchs(program):
    same(lambda *given: stored(program(*given)), sample(5), sample(3, 4))


@pytest.mark.parametrize("program", MADE)
def test_printing(program):
    same(lambda *given: repr(program(*given).detach().cpu()), sample(5), sample(3, 4))


@pytest.mark.parametrize("program", MADE)
def test_files_and_pickles_keep_the_layout(program):
    ours, theirs = (
        program(lib, lib.tensor(sample(5)), lib.tensor(sample(3, 4))) for lib in (mt, torch)
    )
    for writer, reader, x in ((mt, torch, ours), (torch, mt, theirs)):
        writer.save(x, file := io.BytesIO())
        loaded = reader.load(io.BytesIO(file.getvalue()), map_location="cpu")
        assert_same(*map(stored, (ours, loaded) if reader is torch else (loaded, theirs)))
        assert loaded.requires_grad == x.requires_grad
    assert_same(stored(pickle.loads(pickle.dumps(ours))), stored(theirs))
    assert_same(stored(copy.deepcopy(ours)), stored(theirs))


@pytest.mark.parametrize(
    "program",
    [
        lambda lib, v, d: csr(lib, v).to_dense(),
        lambda lib, v, d: csr(lib, v).values() * v,
        lambda lib, v, d: batch(lib, v).values(),
        lambda lib, v, d: csr(lib, v).to_sparse().values(),
        lambda lib, v, d: d.relu().to_sparse_csr().values(),
        lambda lib, v, d: csr(lib, v).relu().to_dense(),
        lambda lib, v, d: (csr(lib, v) * other(lib, v)).to_dense(),
        lambda lib, v, d: csr(lib, v) @ d.t(),
        lambda lib, v, d: csr(lib, v).t() @ d,
        lambda lib, v, d: d.t() @ csr(lib, v),
        lambda lib, v, d: lib.mv(csr(lib, v), d[0]),
        lambda lib, v, d: lib.addmm(v[:3], csr(lib, v), d.t(), beta=2, alpha=3),
        lambda lib, v, d: lib.nn.functional.linear(d, csr(lib, v), v[:3]),
        lambda lib, v, d: lib.sparse.mm(csr(lib, v), d.t()),
        lambda lib, v, d: lib.sparse.mm(csr(lib, v), d.t(), "mean"),
        lambda lib, v, d: lib.sparse.mm(csr(lib, v), d.t(), "amax"),
        lambda lib, v, d: lib.sparse.mm(csr(lib, v * 0 + 1), d.t().sign(), "amin"),
        lambda lib, v, d: lib.sparse.sampled_addmm(csr(lib, v), d, d.t() @ d, beta=2).values(),
        lambda lib, v, d: lib.sparse.softmax(csr(lib, v * 500).to_sparse(), 1).values(),
        lambda lib, v, d: lib.sparse.log_softmax(csr(lib, v).to_sparse(), 0).values(),
        lambda lib, v, d: lib.sparse.softmax(d.to_sparse(1), 0).values(),
        lambda lib, v, d: lib.sparse.log_softmax(d.to_sparse(1), 1).values(),
    ],
)
def test_values_and_gradients_agree_with_pytorch(program):
    same_with_gradients(program, sample(5), sample(3, 4), order=1)


@pytest.mark.parametrize(
    "program",
    [
        lambda v, d: csr(mt, v).t() @ d,
        lambda v, d: (csr(mt, v) @ other(mt, v).t()).to_dense(),
        lambda v, d: batch(mt, v) @ mt.stack([d.t(), d.t() ** 2]),
        lambda v, d: mt.stack([d, d * d]) @ csr(mt, v).t(),
        lambda v, d: mt.sparse.sampled_addmm(csr(mt, v), d, d.t() @ d).values(),
        lambda v, d: mt.sparse.softmax(csr(mt, v).t(), 0).values(),
    ],
)
def test_two_derivatives_agree_with_finite_differences(program):
    inputs = [mt.tensor(sample(*shape), requires_grad=True) for shape in ((5,), (3, 4))]
    assert mt.autograd.gradcheck(program, inputs, fast_mode=True)
    assert mt.autograd.gradgradcheck(program, inputs, fast_mode=True)


@pytest.mark.parametrize("name", ["mm", "sparse.mm"])
def test_a_leaf_gets_a_gradient_of_pytorchs_layout(name):
    def program(lib, v, d):
        leaf, product = csr(lib, v).requires_grad_(), lib.mm if name == "mm" else lib.sparse.mm
        for _ in range(2):
            product(leaf, d).square().sum().backward()
        return stored(leaf.grad)

    same(program, sample(5), sample(4, 2))


def test_a_gradient_that_is_asked_for_has_every_element():
    def program(lib, v, d):
        x = csr(lib, v.requires_grad_())
        return lib.autograd.grad((x @ d).sum(), [x, v])

    same(program, sample(5), sample(4, 2))


@pytest.mark.parametrize("options", [{}, {"momentum": 0.9, "nesterov": True, "weight_decay": 0.1}])
def test_sgd_trains_a_sparse_parameter(options):
    def program(lib, v, d):
        weight = lib.nn.Parameter(csr(lib, v))
        optimizer = lib.optim.SGD([weight], lr=0.1, **options)
        for _ in range(3):
            optimizer.zero_grad()
            lib.sparse.mm(weight, d).square().sum().backward()
            optimizer.step()
        return stored(weight)

    same(program, sample(5), sample(4, 2))


def test_a_product_carries_a_tangent():
    x, tangent = csr(mt, mt.tensor(sample(5))), mt.tensor(sample(4, 2))
    _, found = mt.func.jvp(lambda d: x @ d, (tangent * 3,), (tangent,))
    mt.testing.assert_close(found, x.to_dense() @ tangent)


def test_a_huge_matrix_is_never_made_dense():
    size = 100_000
    values = mt.ones(size, requires_grad=True)
    shift = mt.sparse_csr_tensor(mt.arange(size + 1), mt.arange(size).roll(1), values)
    x = mt.arange(size).float().unsqueeze(1).requires_grad_()
    y = shift @ x
    (y + mt.sparse.softmax(shift @ shift.t(), 1).t() @ x).sum().backward()
    assert mt.equal(y, x.roll(1))
    assert mt.equal(values.grad, y[:, 0])
    assert mt.equal(x.grad, mt.full((size, 1), 2.0))


def test_a_large_product_is_the_dense_one():
    a, b = (mt.tensor(sample(*shape, dtype=np.float32)) for shape in ((70, 90), (90, 37)))
    mt.testing.assert_close(a.relu().to_sparse_csr() @ b, a.relu() @ b, atol=1e-4, rtol=1e-4)


def test_unsorted_and_repeated_columns_keep_their_order_and_add_up():
    x = mt.sparse_csr_tensor([0, 3], [2, 0, 2], [1.0, 2.0, -4.0], requires_grad=True)
    assert (x.col_indices().tolist(), x.values().tolist()) == ([2, 0, 2], [1, 2, -4])
    assert x.abs().to_dense().tolist() == [[2, 0, 3]]
    assert mt.sparse.mm(x, mt.ones(3, 1), "amin").tolist() == [[-4]]


def test_a_false_claim_of_order_changes_no_result():
    x = mt.sparse_coo_tensor([[1, 0, 1]], [1.0, 2.0, -4.0], is_coalesced=True)
    assert (x.is_coalesced(), x.indices().tolist()) == (True, [[1, 0, 1]])
    assert x.abs().to_dense().tolist() == [2, 3]
    assert not x._coalesced_(False).is_coalesced()


@pytest.mark.parametrize(
    "starts, columns, size, match",
    [
        ([1, 2], [0, 1], (1, 2), "== 0.*found 1"),
        ([0, 1], [0, 1], (1, 2), "nnz.*found 1"),
        ([0, 2, 1, 2], [0, 1], (3, 2), "found -1"),
        ([0, 2], [0, 2], (1, 2), "size is 2 but found index 2"),
        ([0, 2], [-1, 0], (1, 2), "negative index -1"),
        ([0, 2], [0, 1], (2, 2), r"size \[2, 2\]"),
        ([0, 2], [0, 1], (1,), r"size \[1\]"),
        ([0, 1], [0], (1, 2), r"values of shape \[2\]"),
        ([[0, 2]], [0, 1], (1, 2), "vectors"),
    ],
)
def test_indices_that_describe_no_matrix_are_always_refused(starts, columns, size, match):
    with pytest.raises(RuntimeError, match=match):
        mt.sparse_csr_tensor(starts, columns, [1.0, 2.0], size)


def test_order_is_checked_on_request():
    checks = mt.sparse.check_sparse_tensor_invariants

    def unsorted(**options):
        return mt.sparse_csc_tensor([0, 2], [1, 0], [1.0, 2.0], **options)

    for make in (checks()(unsorted), lambda: unsorted(check_invariants=True)):
        with pytest.raises(RuntimeError, match="sorted and distinct"):
            make()
    with checks():
        assert unsorted(check_invariants=False).to_dense().tolist() == [[2], [1]]
        with pytest.raises(RuntimeError, match="sorted and distinct"):
            mt.sparse_coo_tensor([[1, 0]], [1.0, 2.0], is_coalesced=True)
    assert not checks.is_enabled()


@pytest.mark.parametrize(
    "program",
    [
        lambda lib, s, d: s.indices(),
        lambda lib, s, d: s.coalesce(),
        lambda lib, s, d: s.ccol_indices(),
        lambda lib, s, d: d.crow_indices(),
        lambda lib, s, d: s.cos(),
        lambda lib, s, d: s.numpy(),
        lambda lib, s, d: s.__setitem__((0, 1), 2.0),
        lambda lib, s, d: s @ d,
        lambda lib, s, d: d[0].to_sparse_csr(),
        lambda lib, s, d: lib.stack([d, d.tril()]).to_sparse_csr(),
        lambda lib, s, d: lib.stack([d, d]).to_sparse_csr().transpose(0, 1),
        lambda lib, s, d: lib.sparse.mm(s, d.t(), "prod"),
        lambda lib, s, d: lib.sparse.sampled_addmm(s, d, d.t()),
        lambda lib, s, d: lib.sparse_compressed_tensor([0], [], []),
    ],
)
def test_refused(program):
    same_error(lambda lib, v, d: program(lib, csr(lib, v), d), np.ones(5), np.ones((3, 4)))
