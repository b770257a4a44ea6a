"""Reductions and scans give PyTorch's values, and two orders of its derivatives."""

import numpy as np
import pytest
from oracle import same, same_error, same_with_gradients, sample

import minitorch_plus as mt
from minitorch_plus._kernels.reference.scans import accumulate

ALONG = "sum mean prod amax amin max min var std logsumexp nansum nanmean".split()
SCANS = "cumsum cumprod cummax cummin logcumsumexp softmax log_softmax".split()
TIED = np.array([[2.0, 0.0, 2.0, -1.0, 3.0], [0.0, 3.0, 0.0, 3.0, 1.0], [1.0, 2.0, 3.0, 4.0, 4.0]])


@pytest.mark.parametrize("name", ALONG + SCANS)
@pytest.mark.parametrize("dim", [0, -1])
def test_along_a_dimension(name, dim):
    same_with_gradients(lambda t, x: getattr(x.transpose(0, 2), name)(dim), sample(3, 4, 5))


@pytest.mark.parametrize("name", "prod cumprod amax amin max min cummax cummin".split())
def test_with_ties_and_zeros(name):
    same_with_gradients(lambda t, x: getattr(t, name)(x, 1), TIED)


@pytest.mark.parametrize("name", "prod max min var std norm trace cov corrcoef aminmax".split())
def test_over_everything(name):
    same_with_gradients(lambda t, x: getattr(t, name)(x), TIED)


@pytest.mark.parametrize("name", "prod cumsum cumprod var std logsumexp logcumsumexp".split())
def test_complex_values(name):
    same_with_gradients(lambda t, x: getattr(t, name)(x, 1), 3 * sample(2, 9, dtype=complex))


@pytest.mark.parametrize("name", "sum prod cumsum all any count_nonzero max argmax argmin".split())
@pytest.mark.parametrize("dtype", [np.uint8, np.int32, np.float16])
def test_other_dtypes(name, dtype):
    same(lambda t, x: getattr(t, name)(x, 1), np.abs(TIED).astype(dtype))


@pytest.mark.parametrize("name", "var std norm logsumexp softmax mean amax max cumprod".split())
def test_bfloat16_is_rounded_once(name):
    same(lambda t, x: getattr(x.bfloat16(), name)(dim=1), sample(2, 600))


@pytest.mark.parametrize("name", "max amin argmax cummax nansum nanmean softmax norm".split())
def test_nan_and_infinity(name):
    x = np.array([[1, np.nan, 2, np.nan], [-np.inf, 0, -np.inf, 1], [np.inf, 1, 2, 3]])
    same(lambda t, x: getattr(x, name)(dim=1), x)


@pytest.mark.parametrize("p", [1, 2, 3, 1.5, 0.5, -1, np.inf, -np.inf])
def test_norms(p):
    same_with_gradients(lambda t, x: x.norm(p, (0, 2), True).log(), sample(3, 4, 5))
    same_with_gradients(lambda t, x: x.norm(p, 1), np.vstack([TIED, 0 * TIED]), order=1)


@pytest.mark.parametrize(
    "program",
    [
        lambda t, x: t.var_mean(x, 1, correction=0.5, keepdim=True),
        lambda t, x: t.std_mean(x, False),
        lambda t, x: x.renorm(2, 0, 2.0),
        lambda t, x: (x * 1).cumprod_(1),
        lambda t, x: x.dist(x[0] * 2, 3),
        lambda t, x: x.diff(2, 1, prepend=x[:, :2]),
        lambda t, x: t.gradient(x, spacing=0.5, edge_order=2),
        lambda t, x: t.gradient(x, spacing=[x[0].exp().cumsum(0)], dim=1, edge_order=2),
        lambda t, x: t.trapezoid(x, x[:, 0], dim=0),
        lambda t, x: t.cumulative_trapezoid(x, dx=0.3),
        lambda t, x: x.cov(fweights=t.arange(5), aweights=x[0].detach().abs()),
        lambda t, x: t.nn.functional.softmin(x, 0),
        lambda t, x: x[0, 0].softmax(0) + x[0, 0].cummax(0)[0] + x[0, 0].max(0)[0],
    ],
)
def test_derived_functions(program):
    same_with_gradients(program, sample(4, 5))


def test_variance_survives_a_large_mean():
    x = (1e6 + sample(3000, 2)).astype(np.float32)
    np.testing.assert_allclose(
        mt.from_numpy(x).var(0).numpy(), x.astype(float).var(0, ddof=1), 1e-5
    )


def test_a_sparse_tensor_has_the_sum_and_norm_of_its_dense_form():
    x = mt.from_numpy(TIED).requires_grad_()
    assert x.to_sparse().norm().item() == pytest.approx(np.linalg.norm(TIED))
    total = x.to_sparse().sum(1).to_dense()
    total.sum().backward()
    assert total.tolist() == TIED.sum(1).tolist()
    assert x.grad[2].tolist() == [1] * 5


def test_a_scan_by_doubling_equals_the_direct_one():
    x = sample(2, 37)
    np.testing.assert_allclose(accumulate(lambda a, b: a + b, x, 1), x.cumsum(1))


def test_hash_tensor_widens_each_element():
    same(lambda t, x: [t.hash_tensor(x.float(), 1), t.hash_tensor(x.int())], TIED)


@pytest.mark.parametrize(
    "call",
    [
        lambda t, x: x[:0].max(),
        lambda t, x: x[:0].amax(0),
        lambda t, x: x[:0].argmin(),
        lambda t, x: x[:0].norm(np.inf),
        lambda t, x: x.long().var(),
        lambda t, x: x.long().softmax(0),
        lambda t, x: x.cumsum(2),
        lambda t, x: x.norm("nuclear"),
        lambda t, x: x.var(0, True, correction=1),
        lambda t, x: t.trapezoid(x, x[0, :3]),
    ],
)
def test_bad_arguments_raise(call):
    same_error(call, TIED)
