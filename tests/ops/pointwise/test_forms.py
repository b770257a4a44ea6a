import operator

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st
from oracle import same, same_error, same_with_gradients, sample

import minitorch_plus as torch

DTYPES = st.sampled_from(["uint8", "int8", "int32", "int64", "float16", "float32", "float64"])
ARITHMETIC = "add sub mul truediv floordiv mod pow".split()
BITWISE = "and or xor lshift rshift".split()


@pytest.mark.parametrize("name", ARITHMETIC + BITWISE)
def test_operators_plain_reflected_and_in_place(name):
    plain, in_place = (getattr(operator, f"__{prefix}{name}__") for prefix in ("", "i"))

    def program(lib, x, y):
        target = x.clone()
        return plain(x, y), plain(x, 3), plain(3, y), in_place(target, y) is target, target

    dtype = np.int64 if name in BITWISE else np.float64
    same(program, np.array([5, 6, 7], dtype), np.array([1, 2, 3], dtype))


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.sampled_from(ARITHMETIC), DTYPES, DTYPES, st.sampled_from([(), (2,), 2, 1.5]))
def test_promotion_among_tensors_0d_tensors_and_numbers(name, first, second, other):
    def program(lib, x):
        y = other
        if isinstance(other, tuple):
            y = lib.full(other, 2, dtype=getattr(lib, second))
        return getattr(operator, name)(x, y)

    same(program, np.array([3, 4], first))


@pytest.mark.parametrize(
    "update",
    [
        lambda x, y: x.sin_().mul_(y),
        lambda x, y: x.pow_(3).abs_().add_(y, alpha=2),
        lambda x, y: x.clamp_(-0.5, 0.5).lerp_(y, 0.3),
        lambda x, y: x.addcmul_(y, y, value=2).addcdiv_(y, y.exp()),
        lambda x, y: x.masked_fill_(y > 0, 2.0).square_(),
        lambda x, y: x[1:].atan2_(y[1:]),
    ],
)
def test_in_place_forms_are_differentiable(update):
    def program(lib, x, y):
        target = x * 1
        update(target, y)
        return target

    same_with_gradients(program, sample(6), sample(6, seed=1))


@pytest.mark.parametrize("dtype", ["uint8", "int8", "int32", "float16", "float32"])
@pytest.mark.parametrize("name", ARITHMETIC)
def test_a_whole_number_on_either_side_never_widens_a_tensor(name, dtype):
    apply = getattr(operator, name)
    same(
        lambda lib, x: [apply(x, 2), apply(x, 5), apply(3, x), apply(x[0], 2)],
        np.array([3, 4], dtype),
    )


@pytest.mark.parametrize("dtype", ["uint8", "int32", "float16", "float32"])
def test_alpha_times_a_number_keeps_the_dtype(dtype):
    same(lambda lib, x: [x.add(True, alpha=3), x.sub(100, alpha=3)], np.array([3, 4], dtype))


def test_out_is_resized_and_cast():
    def program(lib, x):
        outs = [lib.empty(0, dtype=lib.float64) for _ in range(2)]
        lib.mul(x, 2, out=outs[0])
        lib.gt(x, 0, out=outs[1])
        return outs, lib.frexp(x, out=(lib.empty(0), lib.empty(0, dtype=lib.int32)))

    same(program, sample(4, dtype=np.float32))


def test_the_factor_may_come_first():
    x, y = torch.ones(2), torch.tensor([2.0, 4.0])
    assert x.clone().add_(3, y).tolist() == [7, 13]
    assert torch.sub(x, 3, y).tolist() == [-5, -11]
    assert x.clone().addcmul_(0.5, y, y).tolist() == [3, 9]
    assert x.clone().addcdiv_(8, x, y).tolist() == [5, 3]


@pytest.mark.parametrize(
    ("program", "message"),
    [
        (lambda lib, n: n.add(n, alpha=0.5), "0.5"),
        (lambda lib, n: n.add(n, alpha=True), "Boolean"),
        (lambda lib, n: n.float().add(n, alpha=1j), "1j"),
        (lambda lib, n: n - (n > 0), "bool"),
        (lambda lib, n: n // n, "ZeroDivisionError"),
        (lambda lib, n: n % 0, "ZeroDivisionError"),
        (lambda lib, n: n.byte() ** -2, "-2"),
        (lambda lib, n: n.div(2, rounding_mode="up"), "'up'"),
        (lambda lib, n: n.div_(2), "int64"),
        (lambda lib, n: n.clamp(), "min"),
        (lambda lib, n: n.byte().clamp(0, 300), "300"),
        (lambda lib, n: n.float() & n, "float32"),
        (lambda lib, n: n.masked_fill(n, 1), "int64"),
        (lambda lib, n: n.masked_fill(n > 0, n), r"\[3\]"),
        (lambda lib, n: n.half().masked_fill(n > 0, -1e9), "overflow"),
        (lambda lib, n: n.masked_fill_(n.expand(2, 3) > 0, 1), r"\[2, 3\]"),
        (lambda lib, n: lib.where(n, n, n), "int64"),
        (lambda lib, n: lib.maximum(n, 1), "int"),
        (lambda lib, n: n.isclose(n.float()), "float32"),
        (lambda lib, n: n.float().lerp(n.double(), 0.5), "float64"),
        (lambda lib, n: lib.complex(n, n), "int64"),
        (lambda lib, n: lib.pow(2, 3), "Tensor"),
        (lambda lib, n: lib.lt(2, n), "input"),
        (lambda lib, n: -(n > 0), "bool"),
        (lambda lib, n: n + n[:2], "2"),
        (lambda lib, n: lib.add(n, None), "None"),
    ],
)
def test_bad_input_is_named(program, message):
    same_error(program, np.arange(3), match=message)
