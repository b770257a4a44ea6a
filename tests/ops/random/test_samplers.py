"""Samplers with a parameter for each element."""

import numpy as np
import pytest
import torch
from oracle import same, same_error

import minitorch_plus as mt

SPREAD = np.geomspace(0.05, 500, 64)


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize(
    "sampler",
    [
        lambda t, x: t.poisson(x),
        lambda t, x: t.binomial(x.ceil(), t.rand_like(x)),
        lambda t, x: t._standard_gamma(x),
        lambda t, x: t._sample_dirichlet(x.view(8, 8)),
        lambda t, x: x.multinomial(1),
        lambda t, x: x.view(4, 16).multinomial(5),
        lambda t, x: x.view(4, 16).t().multinomial(2),
        lambda t, x: x.view(4, 16).multinomial(50, replacement=True),
        lambda t, x: t.nn.functional.gumbel_softmax(x.log().view(8, 8), 0.5),
        lambda t, x: t.nn.functional.gumbel_softmax(x.log().view(8, 8), hard=True, dim=0),
    ],
)
def test_a_seed_gives_pytorchs_samples(sampler, dtype):
    def program(t, x):
        t.manual_seed(5)
        return sampler(t, x), sampler(t, x), t.rand(2)

    same(program, SPREAD.astype(dtype))


@pytest.mark.parametrize("x", [0.3, 4.0, 30.0, 400.0])
@pytest.mark.parametrize(
    "sampler",
    [
        lambda t, x: t.poisson(x),
        lambda t, x: t.binomial(x.ceil(), t.full_like(x, 0.6)),
        lambda t, x: t._standard_gamma(x),
    ],
)
def test_large_draws_have_pytorchs_distribution(sampler, x):
    count = 20_000
    mt.manual_seed(1), torch.manual_seed(2)
    ours, theirs = (np.sort(sampler(t, t.full((count,), x)).numpy()) for t in (mt, torch))
    gap = np.searchsorted(ours, theirs, "right") - np.searchsorted(theirs, theirs, "right")
    assert np.abs(gap).max() / count < 0.02  # Kolmogorov-Smirnov at the 0.1% level


def test_a_gamma_sample_moves_so_as_to_keep_its_quantile():
    mt.manual_seed(0)
    alpha = mt.from_numpy(np.repeat(np.geomspace(0.1, 15, 30), 10)).requires_grad_()
    drawn = mt._standard_gamma(alpha)
    drawn.sum().backward()
    a, x = (torch.from_numpy(t.detach().numpy()) for t in (alpha, drawn))
    change = (torch.special.gammainc(a + 1e-5, x) - torch.special.gammainc(a - 1e-5, x)) / 2e-5
    density = torch.distributions.Gamma(a, 1.0).log_prob(x).exp()
    np.testing.assert_allclose(alpha.grad.numpy(), -change / density, rtol=1e-6)


def test_the_gamma_gradient_is_near_pytorchs_for_large_concentrations():
    alpha = np.geomspace(10, 1e6, 12)
    for deviations in (-2, 0, 3):
        x = alpha + deviations * np.sqrt(alpha)
        same(lambda t, a, x: t._standard_gamma_grad(a, x), alpha, x, tolerance=1e-3)


def test_parameters_that_are_not_finite_end_at_once():
    odd = mt.tensor([np.nan, np.inf])
    assert mt.binomial(odd, mt.tensor(0.5)).isnan().all()
    np.testing.assert_array_equal(mt._standard_gamma(odd).numpy(), odd.numpy())


@pytest.mark.parametrize("weights", [[0.0, 0.0], [1.0, -1.0], [1.0, np.nan], [np.inf, 1.0], [1, 2]])
def test_multinomial_refuses_bad_weights(weights):
    same_error(lambda t, x: x.multinomial(1), weights)
