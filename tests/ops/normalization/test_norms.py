import numpy as np
import pytest
from oracle import assert_same, same, same_error, same_with_gradients, sample

import minitorch_plus
from minitorch_plus.nn import functional as F

# Each takes an input of shape (N, 4, *), and a weight and a bias that are (4,) or None.
NORMS = {
    "batch": lambda f, x, w, b: f.batch_norm(x, None, None, w, b, True),
    "frozen": lambda f, x, w, b: f.batch_norm(
        x, x.new_tensor([1, 2, 3, 4]), x.new_tensor([4, 3, 2, 1]), w, b
    ),
    "group": lambda f, x, w, b: f.group_norm(x, 2, w, b),
    "instance": lambda f, x, w, b: f.instance_norm(x, None, None, w, b),
    "layer": lambda f, x, w, b: f.layer_norm(x.transpose(1, -1), (4,), w, b),
    "rms": lambda f, x, w, b: f.rms_norm(x.transpose(1, -1), (4,), w, 1e-3),
}


@pytest.mark.parametrize("name", NORMS)
@pytest.mark.parametrize("shape", [(3, 4, 5), (2, 4, 3, 2), (1, 4, 2, 1, 3)])
def test_values_and_two_derivatives(name, shape):
    norm = NORMS[name]
    same_with_gradients(
        lambda t, *a: norm(t.nn.functional, *a), sample(*shape), sample(4), sample(4, seed=1)
    )
    same_with_gradients(lambda t, x: norm(t.nn.functional, x, None, None), sample(*shape))


@pytest.mark.parametrize("name", NORMS)
@pytest.mark.parametrize("kind", ["float16", "bfloat16"])
def test_halves_are_summed_widely(name, kind):
    def program(t, x, w):
        x, w = x.to(getattr(t, kind)), w.to(getattr(t, kind))
        return NORMS[name](t.nn.functional, x, w, None)

    same(program, 50 * sample(2, 4, 300), sample(4))


@pytest.mark.parametrize("name", ["batch", "frozen", "group", "layer", "rms"])
def test_empty_batch_gives_zero_gradients(name):
    x, w = minitorch_plus.zeros(0, 4, 3), minitorch_plus.ones(4, requires_grad=True)
    NORMS[name](F, x, w, None).sum().backward()
    assert w.grad.tolist() == [0] * 4


@pytest.mark.parametrize("name", ["batch", "group", "instance", "layer"])
def test_a_large_mean_costs_no_accuracy(name):
    x = minitorch_plus.tensor(sample(50, 4, 60) + 1e4).float()
    error = NORMS[name](F, x, None, None) - NORMS[name](F, x.double(), None, None)
    assert error.abs().max() < 0.02


@pytest.mark.parametrize("name", ["batch_norm", "instance_norm"])
def test_running_statistics_move_and_are_then_used(name):
    def program(t, x, mean, var):
        norm = getattr(t.nn.functional, name)
        return (
            norm(x, mean, var, None, None, True, 0.3),
            norm(x, mean, var, None, None, False),
            mean,
            var,
        )

    same(program, sample(3, 4, 5), sample(4), sample(4) ** 2)


def test_training_step_does_not_change_an_earlier_evaluation_gradient():
    x = minitorch_plus.tensor([[1.0], [5.0]], requires_grad=True)
    mean, var = minitorch_plus.zeros(1), minitorch_plus.full((1,), 4.0)
    y = F.batch_norm(x, mean, var, eps=0.0)
    F.batch_norm(x, mean, var, training=True)
    y.sum().backward()
    assert x.grad.tolist() == [[0.5], [0.5]]


def test_half_input_takes_single_precision_parameters():
    def program(t, x, w):
        mean, var = t.zeros(4), t.ones(4)
        return t.nn.functional.batch_norm(x.half(), mean, var, w, w, True), mean, var

    same_with_gradients(
        program,
        sample(6, 4, dtype=np.float32),
        sample(4, dtype=np.float32),
        order=1,
        tolerance=5e-3,
    )


def test_layer_norm_covers_several_dimensions():
    same_with_gradients(
        lambda t, *a: t.layer_norm(a[0], (3, 4), *a[1:]),
        sample(2, 3, 4),
        sample(3, 4),
        sample(3, 4, seed=1),
    )


@pytest.mark.parametrize("size", [1, 2, 3, 6])
def test_response_norms(size):
    same_with_gradients(
        lambda t, x: t.nn.functional.local_response_norm(x, size, 0.5), sample(2, 5, 3)
    )
    x = sample(2, 5, 3, 2)
    same(lambda t, x: t.nn.CrossMapLRN2d(size, 0.5)(x), x)


def test_top_level_norms_take_the_weight_first():
    for name in ("batch_norm", "instance_norm"):
        same(
            lambda t, x, w, name=name: getattr(t, name)(
                x, w, -w, None, None, True, 0.1, 1e-3, False
            ),
            sample(2, 4, 3),
            sample(4),
        )


def test_third_derivative_matches_finite_differences():
    def curvature(x):
        (slope,) = minitorch_plus.autograd.grad(F.layer_norm(x, (4,))[0], x, create_graph=True)
        return minitorch_plus.autograd.grad(slope[1], x, create_graph=True)[0][2]

    x, step = (
        minitorch_plus.tensor(sample(4), requires_grad=True),
        minitorch_plus.eye(4)[3].double() * 1e-5,
    )
    estimate = (curvature(x + step) - curvature(x - step)) / 2e-5
    assert_same(minitorch_plus.autograd.grad(curvature(x), x)[0][3].item(), estimate.item())


@pytest.mark.parametrize(
    ("program", "message"),
    [
        (lambda f, x: f.batch_norm(x[:1, :, 0], None, None, training=True), "more than 1 value"),
        (lambda f, x: f.batch_norm(x, None, None), "evaluation mode"),
        (lambda f, x: f.batch_norm(x, None, None, x[0, 0], training=True), r"\[4\].*\[3\]"),
        (lambda f, x: f.batch_norm(x, None, None, x[0, :, 0].float(), training=True), "float32"),
        (lambda f, x: f.layer_norm(x, (4,)), r"\[4\].*\[2, 4, 3\]"),
        (lambda f, x: f.group_norm(x, 3), "num_groups=3"),
        (lambda f, x: f.instance_norm(x[..., :1]), "spatial element"),
    ],
)
def test_bad_arguments_are_quoted(program, message):
    same_error(lambda t, x: program(t.nn.functional, x), sample(2, 4, 3), match=message)
