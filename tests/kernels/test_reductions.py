"""Reductions, norms and losses in every dtype, against their references in float64."""

import numpy as np
import pytest

import minitorch_plus as mt
from minitorch_plus._kernels.cpu.runtime import host

F = mt.nn.functional
# A dtype for each width, since every pair is a compilation. test_twins.py has float32.
DTYPES = {4: mt.float64, 8: mt.bfloat16, 16: mt.float16}
TOLERANCES = {mt.float64: 1e-11, mt.float32: 2e-5, mt.bfloat16: 2**-7, mt.float16: 2**-10}
SPECIAL = [np.nan, np.inf, -np.inf]
LAYOUTS = [
    # The shape, the order of its dimensions in memory, and those to reduce.
    ((70001,), (0,), 0),
    ((5, 1300, 3), (0, 1, 2), 1),
    ((5, 1300, 3), (0, 1, 2), 2),
    ((9, 4100), (0, 1), 0),
    ((33, 9, 141), (2, 0, 1), 0),
    ((33, 9, 141), (1, 2, 0), 0),
    ((33, 1, 9, 141), (0, 1, 2, 3), (0, 3)),
    ((33, 9, 141), (2, 1, 0), (0, 1, 2)),
    ((33, 9, 141), (0, 1, 2), (0, 1, 2)),
]


def drawn(*shape, order=None, special=()):
    """Values that every dtype holds, with many ties."""
    rng, order = np.random.default_rng(sum(shape)), order or range(len(shape))
    array = rng.integers(-127, 128, [shape[dim] for dim in order]) / 64
    array.flat[rng.integers(array.size, size=len(special))] = special
    return mt.from_numpy(array.transpose(np.argsort(order)))


@pytest.fixture
def agree(launches, kernels):
    """Checks ``program(*inputs)`` and its gradients, which may each be rounded so many times."""

    def run(program, inputs, dtype, roundings):
        leaves = [x.to(dtype).detach().requires_grad_(roundings > 0) for x in inputs]
        mt.manual_seed(0)
        results = list(program(*leaves))
        assert all(y.dtype in (dtype, mt.int64) for y in results)
        for y in results[:] if roundings else ():
            seed = drawn(2, *y.shape)[1].to(dtype)
            results += mt.autograd.grad(y, leaves, seed, materialize_grads=True)
        return [y.detach() for y in results]

    def check(program, *inputs, dtype=None, roundings=0):
        dtype = dtype or DTYPES[host.vector_width()]
        kernels("tuned")
        found = run(program, inputs, dtype, roundings)
        kernels("reference")
        exact = run(program, inputs, mt.float64, roundings)
        for number, (ours, wanted) in enumerate(zip(found, exact, strict=True)):
            room = TOLERANCES.get(ours.dtype, 0) * max(roundings, 1)
            ours, wanted = ours.double().numpy(), wanted.to(ours.dtype).double().numpy()
            typical = np.abs(np.nan_to_num(wanted, posinf=0, neginf=0)).mean()
            np.testing.assert_allclose(ours, wanted, room, room * typical, err_msg=f"{number}")

    return check


def reductions(x, dims):
    yield from (x.sum(dims), x.mean(dims, True), x.var(dims), x.logsumexp(dims))
    yield from (mt.linalg.vector_norm(x, p, dims) for p in (1, 2, np.inf))
    yield from (x.amax(dims), x.amin(dims, True))
    yield from x.max(dims) if type(dims) is int else (x.argmax(), x.argmin(keepdim=True))


def test_reductions_along_any_axes(agree):
    for shape, order, dims in LAYOUTS:
        for special in ((), SPECIAL, SPECIAL[1:2]):
            x = drawn(*shape, order=order, special=special)
            agree(lambda x, dims=dims: reductions(x, dims), x)
    agree(lambda x: reductions(x[::2, 3:], 1), drawn(99, 131))
    agree(lambda x: reductions(x, 1), mt.full((99, 131), -np.inf))


@pytest.mark.parametrize("launches", [8], indirect=True)
@pytest.mark.parametrize("dtype", [np.bool_, np.uint8, np.int32, np.int64])
def test_integers_are_exact(launches, dtype):
    array = np.random.default_rng(0).integers(-(2**63), 2**63, (301, 157)).astype(dtype)
    array[5] = np.int64(-(2**63)).astype(dtype)
    x = mt.from_numpy(array)
    for dim in (0, 1):
        assert np.array_equal(x.sum(dim), array.sum(dim, np.int64))
        values, places = x.max(dim)
        assert np.array_equal(values, array.max(dim)) and np.array_equal(places, array.argmax(dim))


def test_norms(agree):
    def rows(x, weight, bias):
        return F.layer_norm(x, (45,), weight, bias), F.rms_norm(x, (45,), weight)

    def channels(x, weight, bias):
        mean, variance = bias.detach().clone(), weight.detach().abs() + 1
        frozen = F.batch_norm(x, mean.clone(), variance.clone(), weight, bias)
        trained = F.batch_norm(x, mean, variance, weight, bias, training=True)
        return frozen, trained, F.group_norm(x, 2, weight, bias)

    for count in (3, 1100):
        agree(rows, drawn(count, 45), drawn(45), drawn(45).flip(0), roundings=1)
    for order in ((0, 1, 2, 3), (0, 2, 3, 1)):
        x = drawn(5, 22, 23, 15, order=order)
        agree(channels, x, drawn(22), drawn(22).flip(0), roundings=1)


def test_softmax_losses_and_dropout(agree):
    target = mt.arange(37) - 1

    def program(x, y):
        settings = {"ignore_index": -1, "reduction": "none", "label_smoothing": 0.25}
        yield F.cross_entropy(x, target, y.detach()[0].abs(), **settings)
        yield from (x.softmax(1), x.log_softmax(1), x.softmax(0), x.log_softmax(0), x.T.softmax(0))
        yield from (F.dropout(x, 0.3), F.dropout1d(x, 0.3))
        yield from (loss(x, y).view(1) for loss in (F.mse_loss, F.smooth_l1_loss, F.huber_loss))

    for classes in (45, 2500):
        x = drawn(37, classes)
        agree(program, x, x.flip(0), roundings=4)


def test_a_confident_logit_keeps_the_digits_of_its_gradient():
    x = mt.tensor([30.0, -30.0]).repeat(100).requires_grad_()
    F.binary_cross_entropy_with_logits(x, (x > 0).float(), reduction="sum").backward()
    np.testing.assert_allclose(x.grad, np.tile([-1, 1], 100) * np.exp(-30), 1e-5)


def test_a_16_bit_softmax_too_long_for_the_scratch_is_still_right():
    y = mt.zeros(2**21, dtype=mt.bfloat16).softmax(0)
    assert y.dtype is mt.bfloat16 and (y == 2.0**-21).all()
