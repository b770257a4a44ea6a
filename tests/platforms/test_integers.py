"""Indices and integers have 64 bits, even where NumPy's have 32."""

import numpy as np
import pytest

import minitorch_plus as mt
from minitorch_plus.nn import functional as F

BIG = 1 << 40


def x():
    return mt.tensor([3.0, 1.0, 0.0, 3.0])


CASES = {
    "sort": (lambda: x().sort(stable=True).indices, [2, 1, 0, 3]),
    "topk": (lambda: x().topk(2, largest=False).indices, [2, 1]),
    "argmin": (lambda: x().argmin(), 2),
    "min": (lambda: x().min(0).indices, 2),
    "kthvalue": (lambda: x().kthvalue(2).indices, 1),
    "cummin": (lambda: x().cummin(0).indices, [0, 1, 2, 2]),
    "nonzero": (lambda: x().nonzero(), [[0], [1], [3]]),
    "count_nonzero": (lambda: x().count_nonzero(), 3),
    "unique": (lambda: x().unique(return_inverse=True)[1], [2, 1, 0, 2]),
    "counts": (lambda: x().unique(return_counts=True)[1], [1, 1, 2]),
    "searchsorted": (lambda: mt.searchsorted(mt.arange(4.0), x()), [3, 1, 0, 3]),
    "bincount": (lambda: x().long().bincount(), [1, 1, 0, 2]),
    "repeat": (lambda: mt.repeat_interleave(mt.tensor([2, 1])), [0, 0, 1]),
    "pool": (lambda: F.max_pool1d(x()[None], 2, return_indices=True)[1], [[0, 3]]),
    "list": (lambda: mt.tensor([1, 2]), [1, 2]),
    "arange": (lambda: mt.arange(0, 3 * BIG, BIG), [0, BIG, 2 * BIG]),
    "long arange": (lambda: mt.arange(0, 1 << 32, 1 << 30), [0, 1 << 30, 2 << 30, 3 << 30]),
    "sum": (lambda: mt.full((4,), 1 << 30, dtype=mt.int32).sum(), 1 << 32),
    "prod": (lambda: mt.full((2,), 1 << 20, dtype=mt.int32).prod(), BIG),
    "cumsum": (lambda: mt.full((2,), 1 << 30, dtype=mt.int32).cumsum(0), [1 << 30, 1 << 31]),
    "number": (lambda: mt.tensor([True]) * BIG, [BIG]),
    "where": (lambda: mt.where(x() > 2, BIG, 1), [BIG, 1, 1, BIG]),
    "randint": (lambda: mt.randint(BIG, BIG + 1, (1,)), [BIG]),
    "sparse": (
        lambda: mt.sparse_coo_tensor([[99_999, 5], [7, 99_999]], [1.0, 2.0]).coalesce().indices(),
        [[5, 99_999], [99_999, 7]],
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_the_memory_holds_64_bits(name):
    make, wanted = CASES[name]
    for result in (make(), make()):  # a plan trusts its kernel more the second time
        assert (result.dtype, result.numpy().dtype, result.tolist()) == (mt.int64, np.int64, wanted)


@pytest.mark.parametrize(
    "use",
    [
        lambda index: x()[index],
        lambda index: x().index_select(0, index),
        lambda index: x().gather(0, index),
        lambda index: x().index_put_((index,), mt.ones(1)),
        lambda index: x().index_add(0, index, mt.ones(1)),
        lambda index: F.embedding(index, x()[:, None]),
        lambda index: F.cross_entropy(x()[None], index),
    ],
)
def test_an_index_does_not_wrap_round(use):
    with pytest.raises((IndexError, RuntimeError), match=str(BIG)):
        use(mt.tensor([BIG]))


def test_overlapping_windows_have_a_gradient():
    leaf = x().requires_grad_()
    leaf.unfold(0, 2, 1).sum().backward()
    assert leaf.grad.tolist() == [1, 2, 2, 1]


def test_a_model_too_large_for_memory_has_its_shapes():
    assert mt.nn.Linear(10**6, 10**5, device="meta").weight.numel() == 10**11
