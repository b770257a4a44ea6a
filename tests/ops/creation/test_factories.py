import functools
import itertools

import numpy as np
import pytest
from oracle import same, same_error

import minitorch_plus as torch

FACTORIES = {
    "eye": lambda lib: [lib.eye(3), lib.eye(2, 4, dtype=lib.bool), lib.eye(2, 0)],
    "arange": lambda lib: [lib.arange(0, 1, 0.1), lib.arange(end=3), lib.arange(5, 0, -2)],
    "range": lambda lib: [lib.range(0, 2), lib.range(1, 0, -0.3, dtype=lib.float64)],
    "linspace": lambda lib: [lib.linspace(-1, 2, n) for n in (0, 1, 2, 7)],
    "whole linspace": lambda lib: lib.linspace(0.9, 10.5, 4, dtype=lib.int64),
    "logspace": lambda lib: [lib.logspace(0, 2, 5), lib.logspace(1j, 2, 3, base=2)],
    "scalar_tensor": lambda lib: [lib.scalar_tensor(1), lib.scalar_tensor(1, dtype=lib.bool)],
    "strides": lambda lib: [
        lib.empty_strided((2, 3), (1, 5)).zero_().stride(),
        lib.empty_permuted((2, 3, 4), (1, 2, 0)).stride(),
    ],
    "new": lambda lib: [lib.arange(2).new([1, 2]), lib.ones(2).new(), lib.ones(2).new(2, 3).shape],
    "buffers": lambda lib: [lib.asarray(b"abcd", dtype=lib.int16), lib.asarray(np.float64(1))],
}


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("name", FACTORIES)
def test_factories_give_pytorchs_values_and_dtypes(name):
    same(FACTORIES[name])


def test_linspace_ends_exactly():
    assert torch.linspace(0.1, 0.7, 1000, dtype=torch.float64)[[0, -1]].tolist() == [0.1, 0.7]


def test_triangle_indices():
    cases = [*itertools.product((0, 1, 4), (0, 3, 5), (-5, -1, 0, 2, 6))]
    same(lambda lib: [(lib.tril_indices(*case), lib.triu_indices(*case)) for case in cases])
    same(lambda lib: lib.triu_indices(10**12, 2))


@pytest.mark.parametrize(
    "data",
    [
        True,
        [True, 2],
        [[1, 2.5]],
        [1j, 2],
        [[]],
        range(3),
        [np.float64(1), 2.0],
        [np.int32(1), np.int8(2)],
        np.ones((2, 3), np.int16).T,
    ],
    ids=repr,
)
def test_the_dtype_of_data_is_inferred(data):
    same(lambda lib: lib.tensor(data))


def test_asarray_shares_memory_unless_told_to_copy():
    array = np.zeros(2)
    shared, copied = torch.asarray(array), torch.asarray(array, copy=True)
    array[0] = 1
    assert (shared.tolist(), copied.tolist()) == ([1, 0], [0, 0])
    same_error(lambda lib: lib.asarray(array, dtype=lib.int32, copy=False))
    same_error(lambda lib: lib.asarray([1], copy=False))


def containing_itself(*items):
    items = list(items)
    items.append(items)
    return items


@pytest.mark.parametrize(
    ("data", "match"),
    [
        ([[1, 2], [3]], r"length 2 at dim 1 \(got 1\)"),
        ([[1], 2], "sequence at dim 1, not 2"),
        ([1, [2]], "number at dim 1"),
        (containing_itself(), "contains itself"),
        (containing_itself(1.0), "list"),
        ([None], "NoneType"),
        ("text", "text"),
        ([2**63], str(2**63)),
        (functools.reduce(lambda inner, _: [inner], range(5000), 1), "too many dimensions"),
    ],
    ids=range(9),
)
def test_malformed_data_is_refused(data, match):
    same_error(lambda lib: lib.tensor(data), match=match)


def test_nesting_stops_at_64_dimensions():
    data = functools.reduce(lambda inner, _: [inner], range(64), 1)
    assert torch.tensor(data).ndim == 64
    with pytest.raises(ValueError, match="64"):
        torch.tensor([data])
    with pytest.raises(RuntimeError, match="64"):
        torch.tensor(data).unsqueeze(0)


@pytest.mark.parametrize(
    "make",
    [
        lambda: torch.zeros(10**7, 10**7),
        lambda: torch.empty(2**62, 2**62),
        lambda: torch.arange(1e18),
        lambda: torch.linspace(0, 1, 10**15),
        lambda: torch.tril_indices(10**15, 10**15),
        lambda: torch.ones(1).expand(10**15).clone(),
        lambda: torch.tensor([[[[0] * 10**4] * 10**4] * 10**4] * 10**4),
        lambda: torch.tensor([[[[[]] * 10**4] * 10**4] * 10**4] * 10**4),
    ],
)
def test_an_allocation_that_cannot_be_met_fails_at_once(make):
    with pytest.raises(RuntimeError, match="out of memory"):
        make()


def test_each_call_fills_a_large_tensor_with_its_own_number():
    for number in [0.0, 2.5, -0.0, 7.0, float("inf"), 3, 4, True, 5]:
        same(
            lambda lib, number=number: lib.full((300, 400), number, dtype=lib.float32).reciprocal()
        )
