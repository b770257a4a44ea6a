"""Ops that take another way when their operands are large, or broadcast."""

import numpy as np
import pytest
from oracle import same, same_with_gradients, sample

PROGRAMS = {
    "remainder": lambda lib, x: (x * 9) % -0.7,
    "fmod": lambda lib, x: (x * 9).fmod(x.flip(0).detach()),
    "logaddexp": lambda lib, x: lib.logaddexp(x * 40, x.flip(1)),
    "power of a number": lambda lib, x: 3**x,
    "whole powers": lambda lib, x: x**4 + x**7.0 + (x.abs() - 9) ** -3,
    "hypot": lambda lib, x: lib.hypot(x * 1e30, x.flip(1) * 1e30) / 1e30,
    "floor division": lambda lib, x: x * ((x.detach() * 9) // -0.7),
    "outer product": lambda lib, x: x[0, :, None] * x[1],
    "index_fill": lambda lib, x: x.index_fill(0, lib.arange(0, 170, 2), 2.5),
    "index_add": lambda lib, x: x.index_add(0, lib.arange(170) // 2, x * 2),
    "expand": lambda lib, x: x[..., None].expand(-1, -1, 3).contiguous(),
    "bias": lambda lib, x: x + x[0] + x[:, :1],
    "flip": lambda lib, x: x.flip(1),
    "roll": lambda lib, x: x.roll(7, 1),
    "pad": lambda lib, x: lib.nn.functional.pad(x.repeat(2, 1), (2, 0, -1, 3), value=x.size(0) / 4),
}


@pytest.mark.parametrize("name", PROGRAMS)
def test_values_and_gradients_each_time_that_they_are_repeated(name):
    def program(lib, x):
        y = PROGRAMS[name](lib, x.requires_grad_())
        (of_sum,) = lib.autograd.grad(y.sum(), x, retain_graph=True)  # whose gradient is broadcast
        return y.detach(), of_sum, *lib.autograd.grad(y, x, y.detach().sign())

    for seed in range(4):
        same(program, sample(170, 400, seed=seed, dtype=np.float32))


def test_each_call_pads_with_its_own_value():
    x = sample(300, 400, dtype=np.float32)
    for value in (0, 1.5, -2, 7.0, 3):
        same(lambda lib, x, value=value: lib.nn.functional.pad(x, (1, 2, 3, 0), value=value), x)


@pytest.mark.parametrize("dims", [0, 1, 2, (0, 2), (0, 1, 2)])
def test_sums_of_a_broadcast_tensor(dims):
    same_with_gradients(lambda lib, x: x.expand(20, 30, 40).sum(dims), sample(30, 1), order=1)


def test_infinities_and_whole_numbers():
    ends = np.resize(np.array([np.inf, -np.inf, np.nan, 0, 3], np.float32), 10000)
    same(lambda lib, x: lib.logaddexp(x[:, None], x[:5]), ends)
    same(lambda lib, x: (lib.hypot(x[:, None], x[:5]), x[:, None] // x[:5], x // 0), ends)
    same(lambda lib, x: (x**5, x**-4, (-x) ** -5), ends)
    same(lambda lib, x: 2**x, ends, tolerance=0)
    same(lambda lib, x: (x % 7, x % -7, x.fmod(7), 1000 % (x * 2 + 1)), np.arange(-9000, 9000))
