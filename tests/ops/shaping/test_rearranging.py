import itertools

import numpy as np
import pytest
from oracle import same, same_error, same_with_gradients, sample

import minitorch_plus as torch

COPIES = {
    "flip": lambda lib, x: [x.flip(0, -1), x.fliplr(), x.T.flipud(), x[0, 0].flip(0)],
    "rot90": lambda lib, x: [x.rot90(k, (1, 0)) for k in range(-1, 4)],
    "roll": lambda lib, x: [x.roll(5), x.roll((1, -6), (0, 1)), x.roll(0, 0)],
    "repeat": lambda lib, x: [x.T.repeat(2, 1, 3), x.repeat(1, 1), x.tile(2), x.repeat(0, 1)],
    "repeat_interleave": lambda lib, x: [x.repeat_interleave(lib.tensor([2, 0, 1]), 0)],
    "triangles": lambda lib, x: [x.tril(), x.triu(1), x[None].tril(-1), x.triu(-(2**62))],
    "diagonals": lambda lib, x: [x.diag(1), x[0].diag(-1), x.diag_embed(1, 2, 0), x.diagflat()],
    "cat": lambda lib, x: [lib.concat([x, x[:1].float()]), lib.stack([x, x], -1)],
    "stacks": lambda lib, x: [lib.hstack([x, x]), lib.row_stack([x, x[0]]), lib.dstack([x, x])],
    "blocks": lambda lib, x: [lib.column_stack([x, x[:, 0]]), lib.block_diag(x, x[0], x[0, 0])],
    "cartesian_prod": lambda lib, x: [lib.cartesian_prod(x[0], x[:, 0], x[1, :2]) * 1],
}


@pytest.mark.parametrize("name", COPIES)
def test_rearranged_copies_and_their_derivatives(name):
    same_with_gradients(lambda lib, x: [y**2 for y in COPIES[name](lib, x)], sample(3, 4))
    x = torch.ones(3, 4)
    for result in COPIES[name](torch, x):
        assert result.zero_()._base is None
    assert x.sum() == 12


def test_repeat_interleave_by_a_number_or_of_positions():
    def program(lib, x, counts):
        return (
            x.repeat_interleave(2),
            x.repeat_interleave(3, 1),
            lib.repeat_interleave(repeats=counts),
        )

    same(program, sample(3, 4), np.array([1, 0, 2], np.int32))


@pytest.mark.parametrize("r", [1, 2, 3, 5])
def test_combinations_are_those_of_itertools(r):
    items = [5, 6, 7, 8]
    for repeats, choose in enumerate(
        (itertools.combinations, itertools.combinations_with_replacement)
    ):
        found = torch.combinations(torch.tensor(items), r, bool(repeats))
        assert found.shape[1] == r
        assert found.tolist() == [list(row) for row in choose(items, r)]


def test_a_triangle_zeroes_nans():
    same(lambda lib, x: (x.tril(), x.clone().triu_(1)), np.full((2, 2), np.nan))


@pytest.mark.parametrize(
    "program",
    [
        lambda lib, x: x.flip(0, 0),
        lambda lib, x: x.roll(1, (0, 1)),
        lambda lib, x: x.rot90(1, (0, 2)),
        lambda lib, x: x.repeat(2),
        lambda lib, x: x.repeat(10**7, 10**7),
        lambda lib, x: x.repeat_interleave(lib.tensor([1, -1, 1]), 0),
        lambda lib, x: x.repeat_interleave(lib.tensor([10**14])),
        lambda lib, x: x[0].tril(),
        lambda lib, x: lib.cat([x, x.T]),
        lambda lib, x: lib.cat([x], out=x),
        lambda lib, x: lib.combinations(lib.arange(1000), 6),
    ],
)
def test_impossible_arrangements_are_refused(program):
    same_error(program, sample(3, 4))


@pytest.mark.parametrize("length", [2, 40000])
def test_joined_leaves_never_share_memory_with_the_gradient_that_was_passed_in(length):
    """PyTorch's do, and so it gives 4 here and overwrites the ones."""
    x, y = (torch.zeros(length, requires_grad=True) for _ in range(2))
    ones = torch.ones(2, length)
    for _ in range(3):
        torch.stack([x, y]).backward(ones)
    assert (x.grad == 3).all() and (y.grad == 3).all() and (ones == 1).all()


@pytest.mark.parametrize("dim", [0, 1, 2])
@pytest.mark.parametrize("shape", [(2, 3), (130, 170)])
def test_stack_and_its_gradient_are_right_each_time_that_they_are_repeated(shape, dim):
    for seed in range(4):
        parts = [sample(*shape, seed=3 * seed + at) for at in range(3)]
        same_with_gradients(lambda lib, *xs: lib.stack(xs, dim), *parts, order=1)
        same_with_gradients(lambda lib, x, y: lib.stack([x, y * 2, x], dim).mT, *parts[:2])
