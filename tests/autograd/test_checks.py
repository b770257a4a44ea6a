import numpy as np
import pytest
from oracle import same_error, sample

import minitorch_plus as torch
from minitorch_plus.autograd import gradcheck, gradgradcheck
from minitorch_plus.autograd.gradcheck import GradcheckError


def square_with(derivative):
    class Square(torch.autograd.Function):
        @staticmethod
        def forward(ctx, x):
            ctx.save_for_backward(x)
            return x * x

        @staticmethod
        def backward(ctx, grad):
            return grad * derivative(*ctx.saved_tensors)

    return Square.apply


def leaf(*shape, dtype=np.float64):
    return torch.tensor(sample(*shape, dtype=dtype), requires_grad=True)


@pytest.mark.parametrize("dtype", [np.float64, np.complex128])
def test_right_derivatives_pass_and_inputs_are_put_back(dtype):
    x, y = leaf(2, 3, dtype=dtype).t(), leaf(dtype=dtype)
    before = x.tolist()

    def function(x, scale, y):
        return (x * y).sin() * scale, x.abs().sum(), x.real.argmax()

    assert gradcheck(function, (x, 2, y))
    assert gradgradcheck(function, (x, 2, y), gen_non_contig_grad_outputs=True)
    assert x.tolist() == before


@pytest.mark.parametrize(
    "function, dtype",
    [
        (square_with(lambda x: 2.01 * x), np.float64),
        (square_with(lambda x: 2 * x), np.complex128),  # lacks the conjugate
        (square_with(lambda x: x * np.nan), np.float64),
        (lambda x: x.detach() * 2, np.float64),
    ],
)
def test_wrong_derivatives_fail(function, dtype):
    assert not gradcheck(function, leaf(3, dtype=dtype), raise_exception=False)
    with pytest.raises(GradcheckError, match="output 0 with respect to input 0"):
        gradcheck(function, leaf(3, dtype=dtype))


def test_a_wrong_second_derivative_fails_only_gradgradcheck():
    function = square_with(lambda x: 2 * x.detach())
    assert gradcheck(function, leaf(3))
    assert not gradgradcheck(function, leaf(3), raise_exception=False)


def test_anomaly_detection_shows_the_forward_line():
    x = torch.zeros(2, requires_grad=True)
    with torch.autograd.detect_anomaly():
        root = x.sqrt()
        loss = (root * 0).sum()
        with pytest.warns(UserWarning, match=r"root = x\.sqrt\(\)"):
            with pytest.raises(RuntimeError, match=r"(?s)returned nan.*root = x\.sqrt\(\)"):
                loss.backward()
    assert not torch.is_anomaly_enabled()


def test_anomaly_detection_covers_custom_functions_and_other_errors():
    with torch.autograd.set_detect_anomaly(True, check_nan=False):
        (leaf(2) * np.nan).sum().backward()
        broken = square_with(lambda x: 1 / 0)(leaf())
        with pytest.warns(UserWarning, match="broken = "), pytest.raises(ZeroDivisionError):
            broken.backward()


def ignores_its_seed(x):
    y = x.clone()
    y.register_hook(lambda grad: grad if grad is None else grad * 0 + 1)
    return y


@pytest.mark.parametrize("function", [ignores_its_seed, lambda x: x.repeat(2) if x >= 1 else x])
def test_gradcheck_refuses_what_one_jacobian_would_not_show(function):
    def program(lib):
        x = lib.ones(1, dtype=lib.float64, requires_grad=True)
        lib.autograd.gradcheck(function, x, masked=False)

    same_error(program)
