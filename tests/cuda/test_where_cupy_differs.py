"""Ops for which CuPy's own answer is not NumPy's or PyTorch's."""

import math

import numpy as np
import pytest
import torch
from oracle import assert_same, sample

import minitorch_plus as mt

pytestmark = pytest.mark.usefixtures("cupy")

FLOATS = [1e8, -1e8, 1.0, -1.0, 0.1, -0.1, 3.0, -7.5, 0.0, math.inf, -math.inf, math.nan]
INTEGERS = [2**60 + 1, -(2**60) - 1, 7, -7, 14, 1]


def same_on_the_gpu(program, *arrays, tolerance=1e-30):
    ours = program(mt, *(mt.from_numpy(np.array(a)).cuda() for a in arrays))
    assert_same(ours, program(torch, *(torch.from_numpy(np.array(a)) for a in arrays)), tolerance)


@pytest.mark.parametrize("values", [np.float32(FLOATS), np.float64(FLOATS), np.int64(INTEGERS)])
def test_quotients_and_remainders_are_exact(values):
    def program(lib, x):
        pairs = (x[:, None], x), (x, 3), (x, -7)
        found = [(a % b, a // b, a.fmod(b), a.div(b, rounding_mode="trunc")) for a, b in pairs]
        return found, 1 // x, -5 % x

    same_on_the_gpu(program, values)


@pytest.mark.parametrize("dtype", [np.uint8, np.int8, np.int32, np.int64])
def test_shifts_by_too_much(dtype):
    x, counts = np.array([[1], [-5], [100]]).astype(dtype), dtype([0, 3, 8, 32, 33, 64, 100])
    same_on_the_gpu(lambda lib, x, n: (x << n, x >> n, x << 2, x >> 70, 1 << n), x, counts)


@pytest.mark.parametrize("reduce", ["amax", "amin"])
@pytest.mark.parametrize("dtype", [np.float16, np.float32, np.float64])
def test_scattered_extremes_keep_their_digits_and_nan(dtype, reduce):
    values = dtype([0.1, -0.3, -0.1, -0.7, 2, math.nan, -math.inf, math.inf])

    def program(lib, x, index):
        y = x.new_full((5,), -0.2).scatter_reduce(0, index, x.requires_grad_(), reduce)
        return y, lib.autograd.grad(y[:2].sum(), x)[0][:4]

    same_on_the_gpu(program, values, np.arange(8) // 2)


def test_solvers_broadcast():
    def program(lib, a, b):
        a = a @ a.mT + 1
        lower = lib.linalg.cholesky(a)
        return (
            lib.linalg.inv(a), lib.linalg.solve(a[0], b), lib.linalg.solve(a, b[0]),
            lib.linalg.solve_triangular(lower[0], b, upper=False), lib.cholesky_inverse(lower),
            lib.cholesky_solve(b, lower[0]),
        )  # fmt: skip

    same_on_the_gpu(program, sample(2, 3, 3), sample(2, 3, 4), tolerance=1e-9)


def test_triangles_of_bfloat16_and_of_nothing():
    same_on_the_gpu(lambda lib, x: (x.bfloat16().triu(1), x[:, :0].tril()), sample(2, 3, 4))


def test_logic_on_complex_numbers():
    z = np.complex64([0, 1j, 2])
    same_on_the_gpu(lambda lib, z: (z.logical_not(), z.logical_xor(z.flip(0))), z)


def test_filling_keeps_the_sign_of_zero():
    def program(lib, x):
        padded = lib.nn.functional.pad(x, (1, 0), value=-0.0)
        return [y.signbit() for y in (lib.full_like(x, -0.0), padded, x.fill_(-0.0))]

    same_on_the_gpu(program, sample(3))


def test_a_slice_may_end_beyond_any_integer():
    assert mt.arange(4, device="cuda")[-(2**70) : 2**70 : 2].tolist() == [0, 2]


def test_layer_norm_of_a_constant_row_is_zero():
    rows = mt.tensor([[0.1], [3.3], [1e20]], device="cuda").repeat(1, 768)
    assert not mt.layer_norm(rows, (768,), eps=1e-12).any()
