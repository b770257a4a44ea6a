"""Products of 16-bit floats are summed in float32, and rounded once."""

import tracemalloc

import pytest

import minitorch_plus as mt
from minitorch_plus._kernels.buffer_pool import pool
from minitorch_plus._kernels.dispatch import why_untuned

F = mt.nn.functional


@pytest.mark.parametrize(
    ("name", "left", "right"),
    [
        ("addmm", (2, 3), (3, 2)),
        ("addmv", (2, 3), (3,)),
        ("baddbmm", (1, 2, 3), (1, 3, 2)),
        ("addbmm", (3, 2, 1), (3, 1, 2)),
    ],
)
def test_a_product_may_pass_the_range_of_float16_before_it_is_scaled(name, left, right):
    a, b = (mt.full(shape, 256.0, dtype=mt.float16, requires_grad=True) for shape in (left, right))
    total = getattr(mt, name)(mt.ones(2, dtype=mt.float16), a, b, alpha=2**-10)
    total.flatten()[0].backward()
    assert (total.dtype, total.unique().tolist()) == (mt.float16, [193.0])
    assert (a.grad.dtype, a.grad.unique().tolist()) == (mt.float16, [0.0, 0.25])


def test_the_gradient_of_a_bias_keeps_counting_past_256():
    layer = mt.nn.Linear(2, 3, dtype=mt.bfloat16)
    layer(mt.ones(1024, 2, dtype=mt.bfloat16)).sum().backward()
    assert layer.bias.grad.tolist() == [1024.0] * 3


@pytest.mark.skipif(bool(why_untuned()), reason="the reference kernels widen their operands")
def test_a_weight_is_not_copied():
    x, weight = (mt.ones(rows, 2048, dtype=mt.bfloat16) for rows in (1, 1024))
    F.linear(x, weight)  # which may compile
    tracemalloc.start()
    try:
        requests, y = pool.requests, F.linear(x, weight)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert y.unique().tolist() == [2048.0]
    assert pool.requests == requests
    assert peak < weight.nbytes // 16
