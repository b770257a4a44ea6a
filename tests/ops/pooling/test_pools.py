import numpy as np
import pytest
from hypothesis import given, settings, strategies as st
from oracle import same, same_error, same_with_gradients, sample

import minitorch_plus
from minitorch_plus.nn import functional as F

quick = settings(max_examples=30, derandomize=True, deadline=None, database=None)


@st.composite
def windows(draw):
    """An input shape, and a kernel, stride, padding and dilation that fit it."""
    axes = []
    for _ in range(draw(st.integers(1, 3))):
        kernel, stride, dilation = (draw(st.integers(1, 3)) for _ in range(3))
        size = dilation * (kernel - 1) + draw(st.integers(1, 4))
        axes.append((size, kernel, stride, draw(st.integers(0, kernel // 2)), dilation))
    size, *window = zip(*axes, strict=True)
    return draw(st.sampled_from([(2,), (2, 3)])) + size, window


def pool(library, name, dims):
    return getattr(library.nn.functional, f"{name}{dims}d")


@quick
@given(windows(), st.booleans(), st.booleans())
def test_max_pool_gives_ties_to_the_first(case, ceil, indices):
    shape, window = case
    order = 2 if len(window[0]) > 1 else 1
    same_with_gradients(
        lambda t, x: pool(t, "max_pool", len(window[0]))(x, *window, ceil, indices),
        sample(*shape).round(),
        order=order,
    )


@quick
@given(windows(), st.booleans(), st.booleans(), st.sampled_from([None, 3]))
def test_avg_pool(case, ceil, include, divisor):
    shape, window = case
    dims = len(window[0])
    options = (ceil, include, divisor)[: dims + 1]
    same_with_gradients(
        lambda t, x: pool(t, "avg_pool", dims)(x, *window[:3], *options) ** 2, sample(*shape)
    )


@quick
@given(st.lists(st.tuples(st.integers(1, 8), st.integers(1, 6)), min_size=1, max_size=3))
def test_adaptive_pools(axes):
    size, output = zip(*axes, strict=True)
    x, dims = sample(2, 2, *size).round(), len(axes)
    same_with_gradients(lambda t, x: pool(t, "adaptive_avg_pool", dims)(x, output) ** 2, x)
    same_with_gradients(lambda t, x: pool(t, "adaptive_max_pool", dims)(x, output, True), x)


@pytest.mark.parametrize(
    "program",
    [
        lambda f, x: f.max_pool2d(x, 3, 2, 1, return_indices=True),
        lambda f, x: f.adaptive_max_pool2d(x, (3, None), True),
        lambda f, x: f.adaptive_avg_pool2d(x, 3),
    ],
)
def test_nan_and_infinity_stay_in_their_windows(program):
    x = sample(2, 5, 7)
    x[0, :3, :3], x[1, 0, :2], x[1, 4, 6] = -np.inf, np.nan, np.inf
    same_with_gradients(lambda t, x: program(t.nn.functional, x), x, order=1)


def test_infinite_gradient_reaches_only_the_winner():
    x = minitorch_plus.tensor([[1.0, 2.0]], requires_grad=True)
    F.max_pool1d(x, 2).backward(minitorch_plus.tensor([[np.inf]]))
    assert x.grad.tolist() == [[0, np.inf]]


def test_window_of_more_than_256_taps():
    same_with_gradients(
        lambda t, x: pool(t, "max_pool", 2)(x, 20, return_indices=True), sample(9, 20, 20)
    )


def test_integers_pool_exactly():
    x = (sample(1, 4, 4) * 100).astype(np.int64)
    same(lambda t, x: [pool(t, name, 2)(x, 3, 1, 1) for name in ("max_pool", "avg_pool")], x)


@pytest.mark.parametrize("dims", [2, 3])
def test_fractional_pool_draws_the_same_windows(dims):
    def program(t, x):
        t.manual_seed(3)
        return pool(t, "fractional_max_pool", dims)(
            x, 2, output_ratio=(0.6,) * dims, return_indices=True
        )

    same_with_gradients(program, sample(2, 3, *(9, 7, 11)[:dims]))


@pytest.mark.parametrize("dims", [1, 2, 3])
def test_unpool_puts_the_maxima_back(dims):
    def program(t, x):
        pooled = pool(t, "max_pool", dims)(x, 2, return_indices=True)
        return pool(t, "max_unpool", dims)(*pooled, 2, output_size=x.shape)

    same_with_gradients(program, sample(2, 2, *[5] * dims), order=1)


@pytest.mark.parametrize("power", [1, 2, 2.5, np.inf, -np.inf])
def test_lp_pool_has_a_finite_gradient_on_zeros(power):
    x = abs(sample(2, 5, 5))
    x[0, :2, :2] = 0
    same_with_gradients(lambda t, x: pool(t, "lp_pool", 2)(x, power, 2, ceil_mode=True), x, order=1)


@pytest.mark.parametrize(
    ("program", "message"),
    [
        (lambda f, x: f.max_pool2d(x, 5), "too small"),
        (lambda f, x: f.max_pool2d(x, 2, padding=2), r"padding=\(2, 2\)"),
        (lambda f, x: f.avg_pool2d(x, 2, 0), "stride.*0"),
        (lambda f, x: f.max_pool2d(x[0], 2), r"\[4, 4\]"),
        (lambda f, x: f.adaptive_avg_pool2d(x, -1), "-1"),
        (lambda f, x: f.max_unpool2d(x, x.long() * 0 + 64, 2), "64"),
        (lambda f, x: f.max_unpool2d(x, x.long() * 0 - 1, 2), "-1"),
        (lambda f, x: f.fractional_max_pool2d(x, 3, 3), "too large"),
    ],
)
def test_bad_arguments_are_quoted(program, message):
    same_error(lambda t, x: program(t.nn.functional, x), sample(1, 4, 4), match=message)


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize(
    ("shape", "settings"),
    [
        ((2, 9, 900), (900,)),
        ((1, 2, 700), (301, 1, 150)),
        ((2, 9, 40, 37), (17, 9, 8)),
        ((3, 1, 12, 11, 10), (7, 2, 3)),
    ],
)
def test_large_windows(shape, settings, dtype):
    def program(lib, x):
        f, dims = lib.nn.functional, x.ndim - 2
        return (
            *getattr(f, f"max_pool{dims}d")(x, *settings, ceil_mode=True, return_indices=True),
            getattr(f, f"avg_pool{dims}d")(x, *settings, count_include_pad=False),
            getattr(f, f"adaptive_max_pool{dims}d")(x, 1),
            getattr(f, f"adaptive_avg_pool{dims}d")(x, 3),
        )

    x = sample(*shape, dtype=dtype).round(1)  # so that maxima tie
    x.flat[[3, 8]] = np.nan
    same_with_gradients(program, x, order=1)


def test_the_norms_of_integers_are_not_rounded():
    same(lambda lib, x: lib.nn.functional.lp_pool2d(x, 2.0, 2), np.arange(16).reshape(1, 4, 4))


def test_unpooling_keeps_channels_last():
    def program(lib, x):
        pooled = lib.nn.MaxPool2d(2, return_indices=True)(x.to(memory_format=lib.channels_last))
        result = lib.nn.MaxUnpool2d(2)(*pooled)
        return result, result.stride()

    same(program, sample(2, 3, 4, 4))
