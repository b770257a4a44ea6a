"""Bessel functions of orders 0 and 1, and Airy's, on flat float64 arrays."""

from __future__ import annotations

import math
from functools import partial

import numpy as np

from ..._core import Array
from .piecewise import piecewise

# Near zero each is a power series. Further out all but I come from one integral for K, which at
# an imaginary argument gives Hankel's function J + iY.


def _series(order: int, x: Array, sign: int, terms: int) -> tuple[Array, Array]:
    """J (``sign`` -1) or I (+1), and the same sum with the digamma weights that Y and K need."""
    term, ratio = (x / 2) ** order, sign * x * x / 4
    weight = order - 2 * np.euler_gamma
    plain, weighted = term, weight * term
    for k in range(1, terms):
        term = term * ratio / (k * (k + order))
        weight += 1 / k + 1 / (k + order)
        plain, weighted = plain + term, weighted + weight * term
    return plain, weighted


def _scaled_k_integral(order: float, z: Array) -> Array:
    """``exp(z) * K(z)``: the integral of ``exp(-z * (cosh(t) - 1)) * cosh(order * t)``.

    With ``u**2`` for that exponent it has a Gaussian weight, on which the trapezoid rule
    converges geometrically.
    """
    step, root = 0.25, np.sqrt(z) * math.sqrt(2)
    total = np.full_like(root, 0.5)
    for k in range(1, 27):
        half_sinh = k * step / root
        shape = np.cosh(2 * order * np.arcsinh(half_sinh)) if order else 1
        total += math.exp(-((k * step) ** 2)) * shape / np.sqrt(1 + half_sinh * half_sinh)
    return 2 * step * total / root


def _hankel(order: float, x: Array) -> Array:
    phase = np.exp(1j * x) * np.exp(-0.5j * math.pi * (order + 1))
    return 2 / math.pi * phase * _scaled_k_integral(order, -1j * x)


def _with_parity(order: int, x: Array, values: Array) -> Array:
    return np.where(x < 0, -values, values) if order else values


def bessel_j(order: int, x: Array) -> Array:
    """The Bessel function of the first kind."""
    size = np.abs(x)
    values = piecewise(
        (size,),
        (size <= 4, lambda x: _series(order, x, -1, 18)[0]),
        (True, lambda x: _hankel(order, x).real),
    )
    return _with_parity(order, x, values)


def bessel_y(order: int, x: Array) -> Array:
    """The Bessel function of the second kind."""

    def near(x: Array) -> Array:
        j, weighted = _series(order, x, -1, 18)
        return (2 * np.log(x / 2) * j - weighted - 2 * order / x) / math.pi

    return piecewise(
        (x,), (x == 0, -math.inf), (x <= 4, near), (True, lambda x: _hankel(order, x).imag)
    )


def scaled_bessel_i(order: int, x: Array) -> Array:
    """``exp(-abs(x))`` times the modified Bessel function of the first kind."""

    def far(x: Array) -> Array:
        term = total = 1 / np.sqrt(2 * math.pi * x)
        for k in range(1, 26):
            term = term * ((2 * k - 1) ** 2 - 4 * order) / (8 * k * x)
            total = total + term
        return total

    size = np.abs(x)
    values = piecewise(
        (size,), (size <= 20, lambda x: _series(order, x, 1, 38)[0] * np.exp(-x)), (True, far)
    )
    return _with_parity(order, x, values)


def bessel_i(order: int, x: Array) -> Array:
    """The modified Bessel function of the first kind."""
    return scaled_bessel_i(order, x) * np.exp(np.abs(x))


def scaled_bessel_k(order: int, x: Array) -> Array:
    """``exp(x)`` times the modified Bessel function of the second kind."""

    def near(x: Array) -> Array:
        i, weighted = _series(order, x, 1, 14)
        return np.exp(x) * ((-1) ** order * (weighted / 2 - np.log(x / 2) * i) + order / x)

    return piecewise(
        (x,), (x == 0, math.inf), (x <= 2, near), (True, partial(_scaled_k_integral, order))
    )


def bessel_k(order: int, x: Array) -> Array:
    """The modified Bessel function of the second kind."""
    return scaled_bessel_k(order, x) * np.exp(-x)


def spherical_j0(x: Array) -> Array:
    """``sin(x) / x``, with its limits."""
    return np.where(x == 0, 1, np.where(np.isinf(x), 0, np.sin(x) / x))


def airy_ai(x: Array) -> Array:
    """The solution of ``y'' = x y`` that decays to the right."""

    def decaying(x: Array, phase: Array) -> Array:
        return np.sqrt(x / 3) / math.pi * np.exp(-phase) * _scaled_k_integral(1 / 3, phase)

    def oscillating(x: Array, phase: Array) -> Array:
        wave = _hankel(1 / 3, phase)
        return np.sqrt(-x) / 2 * (wave.real - wave.imag / math.sqrt(3))

    def near(x: Array, _: Array) -> Array:
        even, odd = 3 ** (-2 / 3) / math.gamma(2 / 3), -(3 ** (-1 / 3)) / math.gamma(1 / 3) * x
        total, cube = even + odd, x * x * x
        for n in range(3, 60, 3):
            even, odd = even * cube / (n * (n - 1)), odd * cube / (n * (n + 1))
            total += even + odd
        return total

    phase = 2 / 3 * np.abs(x) ** 1.5
    return piecewise((x, phase), (x > 2.1, decaying), (x < -3.4, oscillating), (True, near))
