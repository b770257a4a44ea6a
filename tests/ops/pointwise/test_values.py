import itertools
import math

import numpy as np
import pytest
from oracle import same, same_with_gradients, sample

import minitorch_plus as torch

ANALYTIC = """acos acosh asin asinh atan atanh cos cosh exp exp2 expm1 log log10 log1p log2 neg
reciprocal rsqrt sigmoid sin sinc sinh sqrt square tan tanh abs sgn angle conj_physical""".split()
REAL = "ceil floor round trunc frac sign deg2rad rad2deg nan_to_num".split()
PREDICATES = "isnan isinf isfinite isposinf isneginf isreal signbit logical_not".split()
COMPLEX_PAIRS = "add sub rsub mul div pow float_power logaddexp".split()
REAL_PAIRS = (
    "atan2 copysign fmax fmin fmod hypot logaddexp2 maximum minimum remainder xlogy".split()
)
EXACT_PAIRS = """add sub mul pow floor_divide remainder fmod gcd lcm bitwise_and bitwise_or
bitwise_xor bitwise_left_shift bitwise_right_shift eq ne lt le gt ge
logical_and logical_or logical_xor""".split()
EDGES = [0.0, -0.0, 1e-30, 0.5, -0.5, 1, -1, 2.5, -3, 1e20, math.inf, -math.inf, math.nan]


def call(name):
    return lambda lib, *tensors: getattr(lib, name)(*tensors)


def all_pairs(values, dtype):
    return np.array(list(itertools.product(values, values)), dtype).T


@pytest.mark.parametrize("name", ANALYTIC + REAL)
def test_real_functions_and_their_derivatives(name):
    x = np.linspace(0.1, 0.9, 6) + (name == "acosh")
    same_with_gradients(lambda lib, x: getattr(lib, name)(x) * x.exp(), x)


@pytest.mark.parametrize("name", ANALYTIC)
def test_complex_functions_and_their_derivatives(name):
    same_with_gradients(call(name), sample(3, 4, dtype=np.complex128))


@pytest.mark.parametrize("name", ANALYTIC + REAL + PREDICATES)
@pytest.mark.parametrize("dtype", [np.float64, np.float16])
def test_zeros_infinities_and_nan(name, dtype):
    with np.errstate(over="ignore"):
        x = np.array(EDGES, dtype)
    same(call(name), x)


@pytest.mark.parametrize("name", COMPLEX_PAIRS + REAL_PAIRS)
def test_broadcast_pairs_and_their_derivatives(name):
    same_with_gradients(call(name), np.abs(sample(3, 1)) + 0.1, np.abs(sample(4)) + 0.1)
    same(call(name), *all_pairs([x for x in EDGES if x != 1e20], np.float64))


@pytest.mark.parametrize("name", COMPLEX_PAIRS)
def test_complex_pairs_and_their_derivatives(name):
    same_with_gradients(call(name), sample(3, 1, dtype=complex), sample(4, dtype=complex))


@pytest.mark.parametrize("name", EXACT_PAIRS)
def test_integers_of_either_sign(name):
    same(call(name), *all_pairs([-7, -2, -1, 1, 2, 3, 12], np.int32))


@pytest.mark.parametrize("mode", ["trunc", "floor"])
def test_rounded_division(mode):
    def program(lib, a, b):
        return lib.div(a, b, rounding_mode=mode)

    same(program, *all_pairs([-7, -2, 3, 2**60 + 1], np.int64))
    same_with_gradients(program, sample(5) * 9, sample(5, seed=1))


@pytest.mark.parametrize(
    "program",
    [
        lambda lib, x, y: lib.maximum(x, y) + 2 * lib.minimum(x, y) + 3 * lib.fmax(x, y),
        lambda lib, x, y: x.clamp(0, 1) + x.clamp_min(y) + 2 * x.clamp_max(y),
        lambda lib, x, y: x.clamp(y, 1 - y),
        lambda lib, x, y: x.abs() + x.hypot(y + 5) + x.copysign(y),
        lambda lib, x, y: x**0 + x**1 + x**2 + x**3 + 0 ** y.abs(),
        lambda lib, x, y: lib.where(x > 0, x, y) + lib.where(x < y, 2.0, y) * x.where(y > 0, 3),
        lambda lib, x, y: x.masked_fill(y > 0, 4) * y.masked_fill(x > 0, x[0]),
        lambda lib, x, y: x.lerp(y, 0.25) * x.lerp(y, 0.75) * x.lerp(y, x),
        lambda lib, x, y: x.addcmul(x, y, value=-2) * x.addcdiv(y, x + 5, value=0.5),
        lambda lib, x, y: lib.complex(x, y) * lib.polar(x + 5, y),
        lambda lib, x, y: (x + 5).frexp().mantissa * x.ldexp(y),
    ],
)
def test_gradients_at_ties_and_bounds(program):
    same_with_gradients(program, *all_pairs([-1, 0, 0.5, 1, 2], np.float64))


def test_ldexp_is_exact_where_the_power_alone_overflows():
    assert torch.ldexp(torch.tensor(2.0**-140), torch.tensor(200)).item() == 2.0**60


def test_rounding_to_decimals():
    same(lambda lib, x: [x.round(decimals=d) for d in (-2, 0, 1, 3)], sample(9) * 300)


@pytest.mark.parametrize("name", ["float16", "bfloat16", "float32"])
def test_narrow_floats_use_their_own_limits_and_spacing(name):
    def program(lib, x):
        x = x.to(getattr(lib, name))
        return x.nan_to_num(), (x[:1].nextafter(x[1:2]) - x[:1]).log2(), x == 0.1, x <= 0.1

    same(program, np.array([0.1, math.inf, -math.inf, math.nan]))


def test_a_0d_factor_need_not_fit_a_half():
    same(lambda lib, x: [x * lib.tensor(65536.0), x / lib.tensor(1e-5)], np.float16([1e-3, -0.25]))


@pytest.mark.parametrize("dtype", [np.float16, np.float32])
def test_product_gradients_with_0d_and_number_factors(dtype):
    def program(lib, x, scale):
        return x * scale, 3 * x, x * x, scale * scale

    same_with_gradients(program, sample(4, dtype=dtype), np.float32(1.5), order=1, tolerance=4e-3)


def test_closeness():
    def program(lib, a, b):
        close = [a.isclose(b), a.isclose(b, 0.5, 0, True), a.isclose(b, 0, 0)]
        return close, a.allclose(b), a.allclose(a, equal_nan=True), a.equal(a), a[:9].equal(a[:9])

    same(program, *all_pairs(EDGES, np.float64))


def test_large_permuted_operands_keep_their_values_and_layout():
    def program(lib, x):
        x = x.permute(2, 0, 1)
        results = [x.abs(), x.clamp(0, 1), x.lerp(x * x, 0.3), x > 0, x.erf(), x**3]
        return results, [y.stride() for y in results]

    same(program, sample(20, 20, 21, dtype=np.float32))
