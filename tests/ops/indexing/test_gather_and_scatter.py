import numpy as np
import pytest
from oracle import same, same_error, same_with_gradients, sample

import minitorch_plus as torch

REPEATING = np.array([[2, 0, 2], [1, 1, 0]])
DISTINCT = np.array([[2, 0, 3], [1, 3, 0]])
ROWS = np.array([2, 0, 2])

READS = {
    "gather": lambda lib, x: x.gather(1, lib.tensor(REPEATING)),
    "gather of a transpose": lambda lib, x: x.T.gather(0, lib.tensor(REPEATING).int()),
    "gather of a number": lambda lib, x: x[0, 0].gather(0, lib.tensor([0, 0])),
    "gather of nothing": lambda lib, x: x.gather(0, lib.tensor(REPEATING)[:0]),
    "take_along_dim": lambda lib, x: x.take_along_dim(lib.tensor([[3, -1, 0]]), 1),
    "index_select": lambda lib, x: x.index_select(1, lib.tensor(ROWS)),
    "index_select of a slice": lambda lib, x: x[:, ::2].index_select(0, lib.tensor(ROWS)),
    "take": lambda lib, x: x.T.take(lib.tensor([[11, -1], [0, 5]])),
    "masked_select": lambda lib, x: x.masked_select(lib.tensor([True, False, True, True])),
    "several reads": lambda lib, x: x[lib.tensor(ROWS)] + x[0] + x.gather(0, (x > 0).long()),
}
WRITES = {
    "scatter": lambda lib, x, y: x.scatter(1, lib.tensor(DISTINCT), y[:2, :3]),
    "scatter of a number": lambda lib, x, y: y * x.scatter(0, lib.tensor(REPEATING), value=2),
    "scatter_add": lambda lib, x, y: x.T.scatter_add(0, lib.tensor(REPEATING), y[:2, :3]),
    "scatter_add_ to a view": lambda lib, x, y: (
        (x * 1)[1:, 1:].scatter_add_(1, lib.tensor(REPEATING), y[:2, :3])._base
    ),
    "index_add": lambda lib, x, y: x.index_add(0, lib.tensor(ROWS), y, alpha=-2),
    "index_copy": lambda lib, x, y: x.index_copy(1, lib.tensor([3, 0]), y[:, :2]),
    "index_fill": lambda lib, x, y: x.index_fill(1, lib.tensor([2, 0, 2]), y[0, 0]),
    "index_put": lambda lib, x, y: x.index_put((lib.tensor(ROWS),), y, accumulate=True),
    "masked_scatter": lambda lib, x, y: x.masked_scatter(lib.tensor([1, 0, 1, 1]).bool(), y.T),
    "put": lambda lib, x, y: x.T.put(lib.tensor([7, -1, 7, 0]), y[0], accumulate=True),
}


@pytest.mark.parametrize("name", READS)
def test_reads_and_their_derivatives(name):
    same_with_gradients(lambda lib, x: READS[name](lib, x) ** 2, sample(3, 4))


@pytest.mark.parametrize("dtype", [np.float64, np.complex128])
@pytest.mark.parametrize("name", WRITES)
def test_writes_and_their_derivatives(name, dtype):
    x, y = (sample(3, 4, seed=seed, dtype=dtype) for seed in (0, 1))
    same_with_gradients(lambda *args: WRITES[name](*args) ** 2, x, y)


def test_gather_gives_a_sparse_gradient_on_request():
    def program(lib, x, index):
        x.requires_grad_().gather(1, index, sparse_grad=True).square().sum().backward()
        return x.grad.is_sparse, x.grad.to_dense()

    same(program, sample(3, 4), REPEATING)


def test_a_larger_source_gets_no_gradient_where_it_is_not_read():
    source = torch.ones(3, requires_grad=True)
    torch.zeros(2).scatter_add(0, torch.tensor([1, 1]), source).sum().backward()
    assert source.grad.tolist() == [1, 1, 0]


def test_scatters_of_a_transpose_are_contiguous():
    def results(lib, x, index):
        found = x.T.scatter(0, index, 1.0), x.T.index_add(1, index[0], x.T)
        return [result.stride() for result in found]

    same(results, sample(3, 4), REPEATING)


@pytest.mark.filterwarnings("ignore:index_reduce")
@pytest.mark.parametrize("include_self", [True, False])
@pytest.mark.parametrize("reduce", ["sum", "prod", "mean", "amax", "amin"])
def test_reducing_scatters(reduce, include_self):
    def scatter(lib, x, y):
        return x.scatter_reduce(1, lib.tensor(REPEATING), y, reduce, include_self=include_self)

    def by_slices(lib, x, y):
        return x.index_reduce(1, lib.tensor(ROWS), y, reduce, include_self=include_self)

    for program in (scatter,) if reduce == "sum" else (scatter, by_slices):
        same_with_gradients(program, sample(2, 4), sample(2, 3))
        whole = np.array([[0, -1, 2, 1], [2, 2, 0, 1]]), np.array([[-3, 0, 2], [2, 2, 0]])
        same(program, *whole)
        same_with_gradients(program, *[a.astype(float) for a in whole], order=1)  # ties and zeros


def test_second_derivative_of_a_product_with_zeros_is_exact():
    factors = torch.tensor([0.0, 0.0, 3.0], requires_grad=True)
    product = torch.tensor([2.0]).scatter_reduce(0, torch.zeros(3).long(), factors, "prod")
    (first,) = torch.autograd.grad(product, factors, create_graph=True)
    assert first.tolist() == [0, 0, 0]
    assert torch.autograd.grad(first[0], factors)[0].tolist() == [0, 6, 0]


def test_positions_of_nonzero_elements():
    def positions(lib, x):
        flat = lib.tensor([[7, 0], [23, -1]])
        padded = [lib.nonzero_static(x, size=size, fill_value=9) for size in (1, 5)]
        found = x.nonzero(), x.nonzero(as_tuple=True), x[0, 1].nonzero(), x[:0].argwhere()
        return found, padded, lib.unravel_index(flat, (2, 3, 4))

    same(positions, np.array([[0, np.nan, -0.0], [2, 0, 1]]))


@pytest.mark.parametrize(
    ("program", "match"),
    [
        (lambda lib, x: x.gather(0, lib.tensor([[3]])), "index 3 .* size 3"),
        (lambda lib, x: x.gather(0, lib.tensor([[-1]])), "index -1"),
        (lambda lib, x: x.gather(0, lib.tensor([0])), "number of dimensions"),
        (lambda lib, x: x.gather(0, lib.zeros(1, 5).long()), r"\[1, 5\]"),
        (lambda lib, x: x.gather(0, x), "float64"),
        (lambda lib, x: lib.gather(x, 0, lib.tensor([[0]]), out=lib.empty(0)), "float32"),
        (lambda lib, x: x.scatter(1, lib.tensor([[4]]), 1), "index 4"),
        (lambda lib, x: x.scatter(1, lib.tensor([[0]]), x.float()), "float32"),
        (lambda lib, x: x.scatter_(1, lib.tensor([[0]]), x), "single memory location"),
        (lambda lib, x: x.index_select(0, lib.tensor([-1]).int()), "index -1"),
        (lambda lib, x: x.index_fill(0, lib.tensor([-4]), 0), "index -4"),
        (lambda lib, x: x.index_add(0, lib.tensor([0]), x * 1), r"\[1, 4\]"),
        (lambda lib, x: x.take(lib.tensor([12])), "index 12"),
        (lambda lib, x: x.masked_scatter(x == x, x[0]), r"\(4\) .* \(12\)"),
        (lambda lib, x: x.index_put(lib.tensor([0]), x[0, 0]), "tuple"),
    ],
)
def test_bad_indices_are_refused(program, match):
    same_error(program, sample(3, 4), match=match)
