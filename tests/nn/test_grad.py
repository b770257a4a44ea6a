import numpy as np
import pytest
from oracle import same, same_error, same_with_gradients, sample


@pytest.mark.parametrize("dims", [1, 2, 3])
def test_a_convolutions_gradients_are_functions_with_derivatives(dims):
    def program(lib, x, weight, grad):
        of_input, of_weight = (
            getattr(lib.nn.grad, f"conv{dims}d_{n}") for n in ("input", "weight")
        )
        return (
            of_input(x.shape, weight, grad, 2, 1, 2, 2),
            of_weight(x, list(weight.shape), grad, stride=2, padding=1, dilation=2, groups=2),
        )

    shapes = (2, 4, *[5] * dims), (6, 2, *[2] * dims), (2, 6, *[3] * dims)
    same_with_gradients(program, *(sample(*shape) for shape in shapes))


def test_float32_takes_the_defaults():
    def program(lib, x, weight, grad):
        grads = lib.nn.grad
        return grads.conv2d_input(x.shape, weight, grad), grads.conv2d_weight(x, weight.shape, grad)

    shapes = (2, 3, 6, 6), (4, 3, 3, 3), (2, 4, 4, 4)
    same(program, *(sample(*shape, dtype=np.float32) for shape in shapes))


def test_a_gradient_of_the_wrong_shape_is_refused():
    def program(lib, weight, grad):
        lib.nn.functional.grad.conv1d_input((1, 2, 9), weight, grad)

    same_error(program, sample(3, 2, 2), sample(1, 3, 5), match=r"\[1, 3, 8\]")
