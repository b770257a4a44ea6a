"""Clipping and unscaling, whose kernels take many tensors at once, give what the CPU gives."""

import math

import pytest

import minitorch_plus as torch
from minitorch_plus import nn


def parameters(device, dtypes=(torch.float32,)):
    """More than one launch takes; one of several chunks, one transposed and one with gaps."""
    torch.manual_seed(0)
    grads = [torch.randn(n + 1) for n in range(66)] + [torch.randn(90, 100), torch.randn(())]
    grads = [grad.to(device, dtypes[n % len(dtypes)]) for n, grad in enumerate(grads)]
    grads += [torch.randn(3, 4).to(device).T, torch.randn(9).to(device)[::2]]
    params = [torch.zeros_like(grad, requires_grad=True) for grad in grads]
    for param, grad in zip(params, grads, strict=True):
        param.grad = grad
    return params


def assert_same_gradients(ours, theirs, **tolerances):
    for a, b in zip(ours, theirs, strict=True):
        torch.testing.assert_close(a.grad.cpu(), b.grad, equal_nan=True, **tolerances)


@pytest.mark.parametrize("order", [2, 1.5, math.inf])
def test_clipping_by_norm(cupy, order):
    ours, theirs = parameters("cuda"), parameters("cpu")
    got, wanted = (nn.utils.clip_grad_norm_(params, 0.5, order) for params in (ours, theirs))
    torch.testing.assert_close(got.cpu(), wanted)
    assert_same_gradients(ours, theirs)


def test_clipping_by_value_and_in_several_dtypes(cupy):
    ours, theirs = (parameters(where, (torch.float32, torch.bfloat16)) for where in ("cuda", "cpu"))
    for params in (ours, theirs):
        nn.utils.clip_grad_value_(params, 0.75)
        nn.utils.clip_grad_norm_(params, 30.0)
    assert_same_gradients(ours, theirs, rtol=2e-2, atol=0)


@pytest.mark.parametrize("value", [1e38, math.inf, math.nan])
def test_unscaling_finds_an_overflow(cupy, value):
    found = []
    for device in ("cuda", "cpu"):
        params, scaler = parameters(device), torch.amp.GradScaler(device, init_scale=4.0)
        params[66].grad[80, 7] = value
        scaler.step(torch.optim.SGD(params, 1.0))
        scaler.update()
        assert (scaler.get_scale() == 4) == bool(params[0].any()) == math.isfinite(value)
        found.append(params)
    assert_same_gradients(*found)
