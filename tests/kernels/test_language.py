"""The kernel language's dtypes and functions."""

import math

import ml_dtypes
import numpy as np
import pytest

from minitorch_plus._kernels.cpu.language import Int, Numbers, OutNumbers, functions, lanes
from minitorch_plus._kernels.cpu.runtime import host
from minitorch_plus._kernels.cpu.runtime.kernel import kernel


def _apply(task: Int, x: Numbers, y: OutNumbers, count: Int, *, name: str) -> None:
    for at, mask in lanes(count):
        y.store(at, getattr(functions, name, lambda value: value)(x.load(at, mask)), mask)


def applied(name, x, dtype):
    y = np.empty(len(x), dtype)
    kernel(_apply)(1, x, y, len(x), name=name)
    return y


@pytest.fixture(autouse=True)
def _quietly():
    with np.errstate(all="ignore"):
        yield


@pytest.mark.parametrize(
    ("half", "in_hardware"), [(ml_dtypes.bfloat16, False), (np.float16, False), (np.float16, True)]
)
def test_every_16_bit_float_is_read_exactly_and_ties_round_to_even(half, in_hardware, monkeypatch):
    if not in_hardware:
        monkeypatch.setattr(host, "converts_float16", lambda: False)
    every = np.arange(1 << 16, dtype=np.uint16).view(half)[:-3]
    wide = every.astype(np.float32)
    np.testing.assert_array_equal(applied("copy", every, np.float32), wide)
    ties = wide[:-1] / 2 + wide[1:] / 2
    near = np.concatenate([wide, ties, *(np.nextafter(ties, end) for end in (-np.inf, np.inf))])
    near = np.append(near, np.float32([65519.9, 65520, -3.4e38, 1e-45]))
    found, expected = applied("copy", near, half), near.astype(half)
    np.testing.assert_array_equal(np.isnan(found), np.isnan(near))
    known = ~np.isnan(near)
    np.testing.assert_array_equal(found.view(np.uint16)[known], expected.view(np.uint16)[known])


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("name", ["exp", "expm1", "log", "log1p", "tanh", "erf"])
def test_functions_are_within_a_few_units_over_the_whole_range(name, dtype):
    limits, rng = np.finfo(dtype), np.random.default_rng(0)
    sizes = 2 ** rng.uniform(np.log2(limits.smallest_subnormal), limits.maxexp - 1, 5000)
    spread = rng.uniform(-1, 1, (4, 3000)) * [[1], [5], [110], [760]]
    x = np.concatenate([sizes, -sizes, *spread, [0, 1, -1, np.inf, -np.inf, np.nan]]).astype(dtype)
    function = np.vectorize(math.erf) if name == "erf" else getattr(np, name)
    exact = function(x.astype(np.longdouble)).astype(dtype)
    found = applied(name, x, dtype)
    np.testing.assert_allclose(found, exact, 3 * limits.eps, 2 * limits.smallest_subnormal)


@pytest.mark.parametrize("name", ["sin", "cos"])
@pytest.mark.parametrize(("dtype", "error"), [(np.float32, 1.2e-7), (np.float64, 5e-16)])
def test_sines_are_right_for_angles_of_any_size(name, dtype, error):
    rng = np.random.default_rng(0)
    sizes = np.sort(2 ** rng.uniform(-140, 127.9, 20000)) * rng.choice([-1, 1], 20000)
    near_zeros = np.arange(-60000, 60000) * (np.pi / 2)
    x = np.concatenate([sizes, near_zeros, near_zeros * 177, [0, np.inf, np.nan]]).astype(dtype)
    exact = getattr(np, name)(x.astype(np.float64))
    np.testing.assert_allclose(applied(name, x, dtype), exact, error, 1e-45)
