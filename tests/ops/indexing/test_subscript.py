"""``x[key]`` and ``x[key] = value`` against PyTorch, over random mixed keys."""

import math
import random

import numpy as np
import pytest
import torch
from oracle import assert_same, same, same_error, same_with_gradients, sample

import minitorch_plus

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def random_item(rng, shape):
    """One part of a key, and how many dimensions of ``shape`` it takes. A few are invalid."""
    size = shape[0] if shape else 1
    reach = size + (rng.random() < 0.05)

    def position():
        return rng.randrange(-reach, reach) if reach else 0

    def positions(*dims):
        return np.array([position() for _ in range(math.prod(dims))], np.int64).reshape(dims)

    kind = rng.choice(["int", "slice", "slice", "none", "dots", "bool", "list", "ints", "mask"])
    if kind == "int":
        return rng.choice([int, np.int64, np.array])(position()), 1
    if kind == "slice":
        start, stop = (rng.choice([None, None, rng.randint(-5, 5)]) for _ in range(2))
        return slice(start, stop, rng.choice([None] * 20 + [1, 2, 3] * 4 + [0, -1])), 1
    if kind == "list":
        return positions(rng.choice([0, 1, 2, 2, 2])).tolist(), 1
    if kind == "ints":
        dims = rng.choice([(2,), (2,), (1,), (3, 1), (1, 2), (0,), (3,)])
        return positions(*dims).astype(rng.choice(["int64", "int64", "int32"])), 1
    if kind == "mask":
        dims = [n + (rng.random() < 0.03) for n in shape[: rng.randint(0, 2)]]
        mask = np.array([rng.random() < 0.5 for _ in range(math.prod(dims))], bool).reshape(dims)
        return mask, len(dims)
    return {"none": None, "dots": ..., "bool": rng.random() < 0.8}[kind], 0


def random_case(rng):
    shape = tuple(rng.choice([1, 2, 3, 3, 4, 4] * 4 + [0]) for _ in range(rng.randint(0, 4)))
    items, dim = [], 0
    for _ in range(rng.randint(1, len(shape) + 1)):
        item, taken = random_item(rng, shape[dim:])
        if item is not ... or not any(earlier is ... for earlier in items):
            items.append(item)
            dim += taken
    order = rng.sample(range(len(shape)), len(shape)) if rng.random() < 0.3 else range(len(shape))
    array = sample(*[shape[d] for d in order]).transpose(np.argsort(order))
    return array, items, len(items) == 1 and rng.random() < 0.7


def build(lib, array, items, bare):
    key = tuple(lib.tensor(i) if isinstance(i, np.ndarray) else i for i in items)
    return lib.from_numpy(array.copy("K")), key[0] if bare else key


def agree(program, case):
    """Both libraries give the same, or both refuse. Returns whether they gave anything."""
    try:
        theirs = program(torch, *build(torch, *case))
    except (IndexError, RuntimeError, ValueError) as error:
        with pytest.raises(type(error)):
            program(minitorch_plus, *build(minitorch_plus, *case))
        return False
    try:
        ours = program(minitorch_plus, *build(minitorch_plus, *case))
    except IndexError as error:
        # We check every index. PyTorch lets one that is out of range pass if nothing is picked.
        x, key = build(torch, *case)
        assert "out of bounds" in str(error) and not x[key].numel()
        return False
    assert_same(ours, theirs)
    return True


def read(lib, x, key):
    y = x.requires_grad_()[key]
    is_view = y._base is x
    strides = [s for s, n in zip(y.stride(), y.shape, strict=True) if n > 1]
    place = (strides, y.storage_offset()) if is_view and y.numel() else None
    (grad,) = lib.autograd.grad(y, x, lib.from_numpy(sample(*y.shape)))
    values = y.detach().clone()
    y.detach().zero_()
    return values, is_view, place, grad, x


def write_number(lib, x, key):
    x[key] = 7
    return x


def write_tensor(lib, x, key):
    # Which value lands on an element that is named twice is undefined, so both are the same.
    leaf = (x * 3).requires_grad_()
    whole, value = x.requires_grad_() * 1, leaf[key]
    whole[key] = value
    return whole, lib.autograd.grad(whole, (x, leaf), lib.from_numpy(sample(*x.shape, seed=1)))


@pytest.mark.parametrize("program", [read, write_number, write_tensor])
def test_random_keys_give_pytorchs_values_views_gradients_and_errors(program):
    accepted = 0
    for seed in range(1200):
        case = random_case(random.Random(seed))
        try:
            accepted += agree(program, case)
        except (Exception, pytest.fail.Exception) as error:
            error.add_note(f"seed {seed}: shape {case[0].shape}, key {case[1]}")
            raise
    assert 600 < accepted < 1150


@pytest.mark.parametrize(
    "key",
    [
        (0, slice(None), [0, 1]),
        ([[0, 1], [1, 0]],),
        np.array([1, 0], np.int16),
        np.array([0, 1, 1], np.uint32),
        np.array([True, False]),
        [True, False],
        range(2),
        slice(2**70),
    ],
    ids=repr,
)
def test_lists_arrays_and_ranges_are_indices(key):
    same_with_gradients(lambda lib, x: x[key], sample(2, 3, 4))


@pytest.mark.parametrize("shape", [(), (1,), (4,), (3, 1), (1, 1, 3, 4)])
@pytest.mark.parametrize("key", [0, ([1], slice(None)), (1, [0, 1, 2])], ids=repr)
def test_assigned_values_broadcast(key, shape):
    def assign(lib, x, value):
        y = x.clone()
        y[key] = value
        return y

    same_with_gradients(assign, sample(2, 3, 4), sample(*shape))


@pytest.mark.parametrize(
    ("key", "match"),
    [
        (5, "index 5 .* size 2"),
        ([0, -3], "index -3 .* size 2"),
        ((0, [2**40]), f"index {2**40} .* size 3"),
        ((0, 0, 0), "too many"),
        (([0, 1], [0, 1, 2]), r"\[2\], \[3\]"),
        ([True, False, True], r"\[3\] .* \[2, 3\]"),
        (slice(None, None, -1), "-1"),
        (1.0, "1.0"),
        ("a", "'a'"),
    ],
    ids=repr,
)
def test_bad_keys_are_quoted_in_the_error(key, match):
    same_error(lambda lib, x: x[key], sample(2, 3), match=match)


def test_a_refused_write_changes_nothing():
    x = minitorch_plus.zeros(3)
    with pytest.raises(IndexError):
        x[[0, 1, 3]] = 1
    with pytest.raises(RuntimeError, match="shape mismatch"):
        x[[0, 1]] = minitorch_plus.ones(3)
    assert x.tolist() == [0, 0, 0]


def test_a_large_batch_of_rows_is_copied():
    rows = np.random.default_rng(0).integers(-300, 300, 200)
    same(lambda lib, x, i: (x[i], x.T[:, i], x.index_select(0, i % 300)), sample(300, 400), rows)


@pytest.mark.parametrize("columns", [[2, 0, 2, 2], [-1, 0, 2, -3]])
def test_an_index_for_each_dimension_picks_elements_whose_gradients_add_up(columns):
    def program(lib, x):
        return x[lib.tensor([1, 0, 1, 1]), lib.tensor(columns)]

    same_with_gradients(program, sample(2, 3))


@pytest.mark.parametrize("column", [3, -4])
def test_such_an_index_out_of_range_raises_and_adds_nothing(column):
    x, key = minitorch_plus.zeros(2, 3), minitorch_plus.tensor([[0, 0], [1, column]]).unbind()
    with pytest.raises(IndexError, match=f"index {column} is out of bounds for dimension 1"):
        x[key]
    with pytest.raises(IndexError, match=f"index {column} is out of bounds for dimension 1"):
        x.index_put_(key, minitorch_plus.ones(2), accumulate=True)
    assert not x.any()
