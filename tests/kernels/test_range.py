"""Both sets of kernels keep the range and the digits that PyTorch does."""

import numpy as np
import pytest
import torch
from oracle import sample

import minitorch_plus as mt

F = mt.nn.functional


@pytest.fixture(params=["tuned", "reference"], autouse=True)
def _either_kernels(request, kernels):
    kernels(request.param)


def fixed(lib, x, *shape):
    return lib.from_numpy(sample(*shape, seed=5) / 8).to(x.dtype)


def images(lib, x, channels_last=False):
    x = x.view(4, 32, 16, 16)
    return x.contiguous(memory_format=lib.channels_last) if channels_last else x


def stepped(name, **options):
    def program(lib, f, x):
        param = lib.zeros_like(x).requires_grad_()
        optimizer = getattr(lib.optim, name)([param], lr=0.1, **options)
        for _ in range(2):
            param.grad = x.detach().clone()
            optimizer.step()
        return param.detach()

    return program


PROGRAMS = {
    **{
        name: lambda lib, f, x, name=name: getattr(f, name)(x)
        for name in ("sigmoid", "tanh", "softplus", "logsigmoid", "silu", "elu", "gelu")
    },
    "var": lambda lib, f, x: x.detach().var(1),
    "std": lambda lib, f, x: x.detach().std(),
    "std of columns": lambda lib, f, x: x.detach().std(0),
    "softmax": lambda lib, f, x: lib.cat([x, x[:, :1] * 0], 1).softmax(1)[:, :-1],
    "cross_entropy": lambda lib, f, x: f.cross_entropy(x, lib.arange(64), reduction="none"),
    "layer_norm": lambda lib, f, x: f.layer_norm(x, (512,), eps=1e-12),
    "batch_norm": lambda lib, f, x: f.batch_norm(images(lib, x), None, None, training=True),
    "group_norm": lambda lib, f, x: f.group_norm(images(lib, x, True), 4),
    "product": lambda lib, f, x: x @ fixed(lib, x, 512, 40),
    "one row": lambda lib, f, x: f.linear(x[:1], fixed(lib, x, 40, 512)),
    "conv": lambda lib, f, x: f.conv2d(images(lib, x), fixed(lib, x, 32, 32, 3, 3)),
    "depthwise": lambda lib, f, x: f.conv2d(images(lib, x), fixed(lib, x, 32, 1, 3, 3), groups=32),
    "attention": lambda lib, f, x: f.scaled_dot_product_attention(
        *[fixed(lib, x, 2, 4, 64, 64)] * 2, x.view(2, 4, 64, 64)
    ),
    "complex abs": lambda lib, f, x: lib.complex(x, x * 2).abs(),
    "SGD": stepped("SGD", momentum=0.9),
    **{name: stepped(name, eps=1e-30) for name in ("Adam", "RMSprop", "Adagrad", "Adadelta")},
}
NORMAL = sample(64, 512)
INPUTS = [*(NORMAL * s for s in (1e-41, 1e-20, 30, 1e18, 1e19, 1e25)), NORMAL * 3 - 92]


def results(lib, program, array, dtype):
    x = lib.from_numpy(array.astype(np.float32)).to(dtype).requires_grad_()
    found = [program(lib, lib.nn.functional, x)]
    if found[0].requires_grad:
        seed = lib.from_numpy(abs(sample(*found[0].shape)) + 0.5).to(dtype)
        found += lib.autograd.grad(found[0], x, seed)
    return [y.detach().double().numpy() for y in found]


@pytest.mark.parametrize("name", PROGRAMS)
def test_float32_is_near_float64_wherever_pytorchs_is(name):
    for number, array in enumerate(INPUTS):
        runs = (mt, mt.float32), (torch, torch.float32), (torch, torch.float64)
        found = [results(lib, PROGRAMS[name], array, dtype) for lib, dtype in runs]
        for ours, theirs, exact in zip(*found, strict=True):
            room = 1e-3 * (abs(exact) + np.median(abs(exact))) + 1e-43
            kept = abs(theirs - exact) <= room / 10
            if kept.mean() > 0.5:
                lost = kept & ~(abs(ours - exact) <= 3 * room)
                assert lost.mean() < 0.01, (number, ours[lost][0], exact[lost][0])


@pytest.mark.parametrize("value", [0.1, 3.3, 1e6 + 0.1, 1.1e20, 1.1e37])
def test_constants_have_no_spread(value):
    x = mt.full((4, 12, 7, 9), value)
    for x in (x, x.contiguous(memory_format=mt.channels_last)):  # noqa: B020
        normalised = [
            F.layer_norm(x, x.shape[1:], eps=1e-12),
            F.group_norm(x, 2, eps=1e-12),
            F.instance_norm(x, eps=1e-12),
            F.batch_norm(x, None, None, training=True, eps=1e-12),
        ]
        assert not any(y.any() for y in [*normalised, x.var(), x.std(0), x.var(-1)])


def test_statistics_keep_their_digits_around_a_large_mean():
    x = mt.from_numpy(np.random.default_rng(0).normal(1e5, 1, (3, 2, 5000)).astype(np.float32))
    mean, variance = mt.zeros(2), mt.zeros(2)
    F.batch_norm(x, mean, variance, training=True, momentum=1.0)
    np.testing.assert_allclose(mean, x.double().mean((0, 2)), rtol=1e-7)
    np.testing.assert_allclose(variance, x.double().var((0, 2)), rtol=1e-5)


def test_the_log_of_a_confident_softmax_is_finite():
    np.testing.assert_allclose(mt.tensor([0.0, -90, -100]).softmax(0).log(), [0, -90, -100], 1e-3)


def test_variance_leaves_its_input_alone():
    x = mt.tensor([1.0, 3.0], dtype=mt.float64)
    assert (x.var().item(), x.tolist()) == (2, [1, 3])
