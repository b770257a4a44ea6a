import math
from fractions import Fraction

import numpy as np
import pytest
from oracle import same, same_error, same_with_gradients

import minitorch_plus as torch
from minitorch_plus import special

LINE = np.concatenate([np.linspace(-30, 30, 241) + 0.013, [0, math.inf, -math.inf, math.nan]])
UNIT = np.array([0, 1e-300, 1e-20, 1e-4, 0.03, 0.3, 0.5, 0.89, 0.91, 1 - 1e-12, 1, 1.5, -0.5])
SMOOTH = "erf erfc erfcx erfinv ndtr log_ndtr ndtri gammaln i0 i0e i1 i1e entr logit".split()
BESSEL = """bessel_j0 bessel_j1 bessel_y0 bessel_y1 modified_bessel_i0 modified_bessel_i1
modified_bessel_k0 modified_bessel_k1 scaled_modified_bessel_k0 scaled_modified_bessel_k1
spherical_bessel_j0 airy_ai""".split()


def call(name):
    return lambda lib, *tensors: getattr(lib.special, name)(*tensors)


def values(name, *arrays):
    return getattr(special, name)(*map(torch.tensor, arrays)).numpy()


@pytest.mark.parametrize("name", [*SMOOTH, "digamma"])
def test_values_on_the_whole_line(name):
    same(call(name), np.concatenate([LINE, UNIT]))
    same(call(name), np.arange(-2, 5))


@pytest.mark.parametrize("name", SMOOTH)
def test_derivatives(name):
    # PyTorch's trigamma, the second derivative of gammaln, has only eight digits.
    same_with_gradients(call(name), np.linspace(0.05, 0.95, 7), tolerance=1e-7)


@pytest.mark.parametrize(
    ("name", "exact"), [("erf", math.erf), ("erfc", math.erfc), ("gammaln", math.lgamma)]
)
def test_relative_accuracy_against_the_standard_library(name, exact):
    x = np.concatenate([np.random.default_rng(0).uniform(-6, 26, 2000), [1e-200, 1e-9]])
    np.testing.assert_allclose(values(name, x), [exact(v) for v in x], rtol=1e-11)


def test_single_precision_erf_is_within_two_units_in_the_last_place():
    x = np.float32(np.concatenate([np.linspace(-5, 5, 5001), np.logspace(-20, 0, 200)]))
    np.testing.assert_allclose(values("erf", x), [math.erf(v) for v in x], rtol=2.4e-7)


def test_ndtri_inverts_ndtr_far_into_the_tail():
    x = np.linspace(-37, 1, 500)
    np.testing.assert_allclose(values("ndtri", values("ndtr", x)), x, rtol=1e-12)


@pytest.mark.parametrize("name", BESSEL)
def test_bessel_functions_agree_as_far_as_pytorchs_are_accurate(name):
    same(call(name), LINE[:-3], tolerance=2e-6)


def test_airy_matches_its_power_series_summed_exactly():
    def exact(x):
        terms, even, odd = (Fraction(1), Fraction(x)), 0, 0
        for n in range(3, 240, 3):
            even, odd = even + terms[0], odd + terms[1]
            cube = Fraction(x) ** 3
            terms = terms[0] * cube / (n * (n - 1)), terms[1] * cube / (n * (n + 1))
        return even / 3 ** (2 / 3) / math.gamma(2 / 3) - odd / 3 ** (1 / 3) / math.gamma(1 / 3)

    x = np.arange(-9, 3, 0.125)
    np.testing.assert_allclose(values("airy_ai", x), [exact(float(v)) for v in x], 0, 1e-14)


def test_bessel_functions_satisfy_their_wronskians_to_full_precision():
    x = np.logspace(-3, 2.5, 400)
    j0, j1, y0, y1, i0, i1, k0, k1 = (values(name, x) for name in BESSEL[:8])
    np.testing.assert_allclose(j1 * y0 - j0 * y1, 2 / (math.pi * x), rtol=1e-13)
    np.testing.assert_allclose(i0 * k1 + i1 * k0, 1 / x, rtol=1e-13)


@pytest.mark.parametrize("name", [name for name in special.__all__ if "polynomial" in name])
def test_polynomials_of_low_and_high_degree(name):
    x = np.array([0, 0.07, 0.31, 0.77, 1, 1.25, -0.4, -1])[:, None]
    same(call(name), x, np.array([-1, 0, 1, 2, 3.7, 9, 70, 71]), tolerance=1e-8)


def test_chebyshev_polynomials_of_huge_degree_take_no_steps():
    assert special.chebyshev_polynomial_t(torch.tensor([1.0, -1.0]), 10**9).tolist() == [1, 1]


@pytest.mark.parametrize("order", [2, 3, 6])
def test_polygamma_on_both_sides_of_zero(order):
    same_with_gradients(lambda lib, x: x.polygamma(order), LINE[100:-4:7])


def test_zeta():
    s = np.array([0.5, 1, 1.01, 2, 3, 7.5, 40])[:, None]
    same(call("zeta"), s, np.array([-20.25, -2, 0, 0.01, 1, 9.5, 1e4]))
    same_with_gradients(lambda lib, q: lib.special.zeta(2.5, q), np.array([0.5, 3]))
    assert values("zeta", np.array(2.0), np.array(1.0)) == pytest.approx(math.pi**2 / 6, rel=1e-15)


@pytest.mark.parametrize("name", ["gammainc", "gammaincc"])
def test_incomplete_gamma_for_small_and_large_shapes(name):
    a = np.array([0, 1e-3, 0.5, 1, 7, 99, 101, 1e3, 1e6, 1e10])[:, None]
    x = np.abs(a + np.array([-9, -2, -0.3, 0, 0.3, 1, 2, 9]) * np.sqrt(a + 1))
    same(call(name), a, x, tolerance=1e-8)
    same(call(name), a, np.array([-1, 0, math.inf]))
    same_with_gradients(lambda lib, x: call(name)(lib, x.new_tensor(2.5), x), np.array([0.3, 4]))


@pytest.mark.parametrize("a", [3, 100, 150])
def test_the_upper_tail_is_a_poisson_sum(a):
    x = a * np.array([0.5, 1, 1.1, 3])
    sums = [sum(math.exp(k * math.log(v) - v - math.lgamma(k + 1)) for k in range(a)) for v in x]
    np.testing.assert_allclose(values("gammaincc", np.array(float(a)), x), sums, rtol=1e-11)


def test_multivariate_gamma_clamped_logit_and_xlog1py():
    def program(lib, x):
        return (x + 2).mvlgamma(3), x.logit(0.2), lib.special.xlog1py(x, x * 3)

    same_with_gradients(program, np.array([0.1, 0.4, 0.95]), tolerance=1e-7)


def test_bad_orders_are_named():
    same_error(lambda lib, x: x.polygamma(-1), UNIT, match="-1")
    same_error(lambda lib, x: x.mvlgamma(0), UNIT, match="0")
