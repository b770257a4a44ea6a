import math

import numpy as np
import pytest
import torch as pytorch
from oracle import assert_same, same, same_error, same_with_gradients, sample

import minitorch_plus as torch
from minitorch_plus._ops.activation.sigmoidal import tanh_backward
from minitorch_plus._ops.activation.smooth import softplus_backward

WITH_INPLACE = [
    ("relu", {}), ("relu6", {}), ("leaky_relu", {"negative_slope": 0.2}), ("rrelu", {}),
    ("hardtanh", {"min_val": -0.5, "max_val": 2}), ("threshold", {"threshold": 0.5, "value": 7}),
    ("elu", {"alpha": 2}), ("celu", {"alpha": 2}), ("selu", {}), ("silu", {}), ("mish", {}),
    ("hardswish", {}),
]  # fmt: skip
OTHERS = [
    ("gelu", {}), ("gelu", {"approximate": "tanh"}), ("softplus", {"beta": 2, "threshold": 3}),
    ("logsigmoid", {}), ("softsign", {}), ("tanhshrink", {}), ("hardshrink", {}),
    ("softshrink", {"lambd": 1}), ("glu", {}), ("sigmoid", {}), ("tanh", {}),
]  # fmt: skip
POINTS = np.array([-300, -6, -3, -1, -0.5, -0.1, 0, 0.1, 0.5, 1, 2, 3, 6, 300], float)


@pytest.mark.parametrize(("name", "options"), WITH_INPLACE + OTHERS)
def test_values_and_derivatives_at_corners_and_in_saturation(name, options):
    def program(lib, x):
        return getattr(lib.nn.functional, name)(x, **options)

    same_with_gradients(program, POINTS)
    same(program, np.array([math.nan, 1.5], np.float16))
    same_with_gradients(program, sample(50, 200, dtype=np.float32), order=1)


@pytest.mark.parametrize(("name", "options"), WITH_INPLACE)
def test_inplace_overwrites_its_input_and_keeps_the_gradient(name, options):
    def program(lib, x):
        target = x * 1
        assert getattr(lib.nn.functional, name)(target, **options, inplace=True) is target
        return target

    same_with_gradients(program, sample(9), order=1)


@pytest.mark.parametrize("dim", [0, 1, -1])
@pytest.mark.parametrize("shape", [(2, 4, 6), (30, 22, 34)])
def test_glu_gates_each_dimension_alike_when_it_is_repeated(shape, dim):
    for seed in range(4):
        x = sample(*shape, seed=seed, dtype=np.float32)
        same_with_gradients(lambda lib, x: lib.nn.functional.glu(x, dim), x, order=1)
        same_with_gradients(lambda lib, x: lib.nn.functional.glu(x.mT, dim).mT, x, order=1)


def test_hardsigmoid_has_a_slope_of_one_sixth_between_its_corners():
    x = torch.tensor([-4.0, -3.0, 0.0, 3.0], requires_grad=True)
    y = torch.nn.functional.hardsigmoid(x)
    y.backward(torch.full((4,), 6.0))
    assert (y.tolist(), x.grad.tolist()) == ([0, 0, 0.5, 1], [0, 0, 1, 0])


@pytest.mark.parametrize("slopes", [(), (1,), (3,)])
def test_prelu_learns_one_slope_or_one_per_channel(slopes):
    same_with_gradients(lambda lib, x, a: lib.prelu(x, a), sample(2, 3, 4), sample(*slopes))


def test_rrelu_draws_pytorchs_slopes_from_the_same_seed():
    def program(lib, x):
        lib.manual_seed(3)
        return lib.nn.functional.rrelu(x, training=True), lib.rand(2)

    same_with_gradients(program, sample(4, 9))


def test_hand_written_backward_passes_can_use_the_gradient_ops():
    grad, x = sample(5), sample(5, seed=1)
    ours, theirs = ([lib.tensor(grad), lib.tensor(x)] for lib in (torch, pytorch))
    assert_same(tanh_backward(*ours), pytorch.ops.aten.tanh_backward(*theirs))
    assert_same(softplus_backward(*ours, 2, 1), pytorch.ops.aten.softplus_backward(*theirs, 2, 1))


@pytest.mark.parametrize(
    ("program", "message"),
    [
        (lambda F, x: F.gelu(x, approximate="fast"), "fast"),
        (lambda F, x: F.glu(x), "size 3"),
        (lambda F, x: F.celu(x, 0), "alpha"),
        (lambda F, x: F.hardtanh(x, 2, 1), "2"),
        (lambda F, x: F.softshrink(x, -1), "-1"),
        (lambda F, x: F.rrelu(x, 0.5, 0.25), "0.25"),
        (lambda F, x: F.prelu(x, x[0, :2]), "2 slopes"),
        (lambda F, x: F.silu(x.long()), "int64"),
        (lambda F, x: F.relu([1.0]), "list"),
    ],
)
def test_bad_input_is_named(program, message):
    same_error(lambda lib, x: program(lib.nn.functional, x), sample(2, 3), match=message)
