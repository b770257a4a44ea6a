import numpy as np
import pytest
from oracle import same, same_error, same_with_gradients, sample

import minitorch_plus as torch


def with_ties(seed, nans=False):
    rng = np.random.default_rng(seed)
    x = rng.integers(-2, 3, rng.integers(1, 7, 3)).astype(np.float64)
    return np.where(rng.random(x.shape) < 0.2, np.nan, x) if nans else x


@pytest.mark.parametrize("nans", [False, True])
@pytest.mark.parametrize("seed", range(8))
def test_orders_and_ranks_with_ties_and_nans(seed, nans):
    def program(lib, x):
        dim, k = seed % 3, 1 + seed % x.shape[seed % 3]
        return [
            [x.sort(dim=dim, descending=down, stable=True) for down in (False, True)],
            [x.topk(k, dim, largest).values for largest in (False, True)],
            [x.kthvalue(k, dim).values, x.median(dim).values, x.nanmedian(dim, True).values],
            [x.median(), x.nanmedian(), x.msort()],
            x.nan_to_num().mode(dim),
        ]

    same(program, with_ties(seed, nans))


@pytest.mark.parametrize(
    "program",
    [
        lambda lib, x: x.sort(0, True),
        lambda lib, x: x.topk(2),
        lambda lib, x: x.topk(3, 0, largest=False),
        lambda lib, x: x.kthvalue(2, 0, keepdim=True),
        lambda lib, x: x.median(1),
        lambda lib, x: x[0, 0].sort(),
        lambda lib, x: x.round().median() * x.nanmedian(),
    ],
)
def test_the_gradient_goes_to_the_chosen_elements(program):
    same_with_gradients(program, sample(4, 9))


@pytest.mark.parametrize("how", ["linear", "lower", "higher", "nearest", "midpoint"])
def test_quantiles(how):
    def program(lib, x, q):
        return [
            x.quantile(q, 1, interpolation=how),
            x.nanquantile(q, 0, True, interpolation=how),
            x.nanquantile(0.3, keepdim=True, interpolation=how),
        ]

    q = np.array([0, 0.3, 0.5, 1])
    same_with_gradients(program, sample(4, 5), q)
    same(program, with_ties(3, nans=True), q)


@pytest.mark.parametrize("dim", [None, 0, -1])
@pytest.mark.parametrize("seed", range(4))
def test_unique_elements_and_slices(seed, dim):
    def program(lib, x):
        return (
            x.unique(True, True, True, dim),
            x.unique(dim=dim),
            x.unique_consecutive(True, True, dim),
        )

    same(program, with_ties(seed)[..., :2, 0].astype(np.int64) % 2)


def test_no_nan_equals_another_and_unique_has_no_derivative():
    same(lambda lib, x: x.unique(return_counts=True), np.array([np.nan, 1, np.nan, 1]))
    same_error(lambda lib, x: x.requires_grad_().unique().sum().backward(), sample(3))


@pytest.mark.parametrize("right", [False, True])
@pytest.mark.parametrize("nans", [False, True])
def test_searches(right, nans):
    def program(lib, x):
        rows, order = x.sort(stable=True)
        return [
            lib.searchsorted(rows, x + 0.5, right=right),
            lib.searchsorted(x, x, side="right" if right else "left", sorter=order),
            lib.bucketize(x, rows[0, 0], right=right, out_int32=True),
            lib.searchsorted(lib.arange(4), 1.5, right=right),
            lib.isin(x, x[0, 0], invert=right),
        ]

    for seed in range(6):
        same(program, with_ties(seed, nans))


def test_counts_in_bins():
    def program(lib, x, weights):
        whole, edges = (x[:, 0] * 3).abs().long(), lib.tensor([-1, 0, 0.5, 3]).double()
        return [
            [
                whole.bincount(),
                whole.bincount(weights.float(), 20),
                whole[:0].bincount(minlength=2),
            ],
            [x.histc(7), x.histc(4, -1, 1), x[:1, :1].histc(3)],
            [x.histogram(5), x[:, 0].histogram(edges, weight=weights, density=True)],
            lib.histogramdd(x, [2, 3], range=[-1, 1, -2, 2], weight=weights, density=True),
        ]

    same(program, sample(50, 2), np.abs(sample(50)))
    assert torch.histogram(torch.arange(3.0), 2).hist.tolist() == [1, 2]


def test_hashes():
    same(lambda lib, x: [y.hash_tensor(1) for y in (x, x.float(), x.char(), x > 0)], sample(3, 4))


@pytest.mark.parametrize(
    "program",
    [
        lambda lib, x: x.topk(5),
        lambda lib, x: x.kthvalue(0),
        lambda lib, x: x[:0].median(0),
        lambda lib, x: x.cdouble().sort(),
        lambda lib, x: x.quantile(1.5),
        lambda lib, x: x.long().quantile(0.5),
        lambda lib, x: lib.searchsorted(x, x.T),
        lambda lib, x: lib.tensor([-1]).bincount(),
        lambda lib, x: lib.tensor([10**15]).bincount(),
        lambda lib, x: (x / 0).histc(),
        lambda lib, x: x.histogram(0),
    ],
)
def test_bad_ranks_and_bins_are_refused(program):
    same_error(program, sample(3, 4))
