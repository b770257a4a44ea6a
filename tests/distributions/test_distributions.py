import math

import numpy as np
import pytest
from distributions.cases import CASES, A, B, each_case, if_defined
from oracle import same, same_error, same_with_gradients

import minitorch_plus

# PyTorch takes a multinomial's log factorial in float32, and Bessel functions from short series.
ROUGH = {CASES["Multinomial"]: 1e-6, CASES["VonMises"]: 1e-6}


@each_case
@pytest.mark.parametrize("expanded", [False, True])
def test_draws_and_statistics_are_pytorchs(make, expanded):
    def program(lib, a, b):
        d = original = make(lib.distributions, a, b)
        d = d.expand((2, *d.batch_shape)) if expanded else d
        lib.manual_seed(0)
        x = d.sample((2,))
        found = {
            "shapes": [list(d.batch_shape), list(d.event_shape)],
            "x": x,
            "log_prob": d.log_prob(x),
        }
        found["rsample"] = if_defined(d.rsample)
        for name in "mean", "mode", "variance", "stddev":
            found[name] = if_defined(lambda name=name: getattr(d, name))
        if make is CASES["Kumaraswamy"]:
            del found["mode"]  # always NaN in PyTorch; tested below
        if lib is not minitorch_plus and make is CASES["Multinomial"]:
            # PyTorch's expanded multinomial fails in entropy, so ask the original.
            d.entropy = lambda entropy=original.entropy: entropy().expand(d.batch_shape)
        for name in "entropy", "enumerate_support":
            found[name] = if_defined(getattr(d, name))
        if not d.event_shape:
            found["cdf"] = if_defined(lambda: d.cdf(x))
            found["icdf"] = if_defined(lambda: d.icdf(lib.full_like(x, 0.3)))
        return found

    same(program, A, B, tolerance=ROUGH.get(make))


@each_case
def test_scores_and_divergences_have_pytorchs_gradients(make):
    def program(lib, a, b):
        p, q = make(lib.distributions, a, b), make(lib.distributions, a * 0.9, b * 1.2)
        lib.manual_seed(1)
        kl = if_defined(lambda: lib.distributions.kl_divergence(p, q))
        # PyTorch's general formula gives a Wishart's divergence wrong gradients; see test_kl.
        comparable = not isinstance(kl, str) and not isinstance(p, lib.distributions.Wishart)
        return [p.log_prob(p.sample()), *([kl] if comparable else [])]

    same_with_gradients(
        program, A, B, order=1, tolerance=1e-6 if make is CASES["VonMises"] else None
    )


@each_case
def test_a_class_declares_what_pytorchs_does(make):
    def program(lib, a, b):
        d = make(lib.distributions, a, b)
        declared = [
            if_defined(lambda n=n: getattr(type(d).support, n))
            for n in ("is_discrete", "event_dim")
        ]
        family = [
            isinstance(d, getattr(lib.distributions, name))
            for name in ("ExponentialFamily", "TransformedDistribution")
        ]
        rsample = d.has_rsample or make is CASES["logits"]  # PyTorch's has one, but denies it
        support = type(d.support).__qualname__, d.support.event_dim, d.support.is_discrete
        return declared, family, rsample, d.has_enumerate_support, support, list(d.arg_constraints)

    same(program, A, B)


@pytest.mark.parametrize(
    "name", "Normal Bernoulli Exponential Gamma ContinuousBernoulli Wishart".split()
)
def test_natural_parameters_give_the_entropy(name):
    D = minitorch_plus.distributions
    a = minitorch_plus.tensor(A, requires_grad=True)
    d = CASES[name](D, a, minitorch_plus.tensor(B))
    general, own = D.ExponentialFamily.entropy(d), d.entropy()
    assert general.allclose(own)
    slopes = [
        minitorch_plus.autograd.grad(x.sum(), a, retain_graph=True, materialize_grads=True)
        if x.requires_grad
        else [0 * a]
        for x in (general, own)
    ]
    assert slopes[0][0].allclose(slopes[1][0])


def test_kumaraswamys_mode_is_its_peak():
    d = minitorch_plus.distributions.Kumaraswamy(2.0, 3.0)
    grid = minitorch_plus.linspace(0.01, 0.99, 981)
    assert d.mode.item() == pytest.approx(grid[d.log_prob(grid).argmax()].item(), abs=1e-3)


def test_every_lkj_correlation_has_the_same_spread():
    # PyTorch's sampler favours large correlations in later rows, against its own density.
    minitorch_plus.manual_seed(0)
    factors = minitorch_plus.distributions.LKJCholesky(4, 1.5).sample((4000,))
    spread = (factors @ factors.mT).var(0)[np.tril_indices(4, -1)]
    assert spread.tolist() == pytest.approx([1 / (2 * 1.5 + 4 - 1)] * 6, abs=0.012)


def test_a_larger_lkj_has_pytorchs_density():
    def program(lib, a, b):
        D = lib.distributions
        return D.LKJCholesky(4, b).log_prob(D.CorrCholeskyTransform()(a.flatten() - 1))

    same_with_gradients(program, A, B)


def test_singular_wishart_draws_are_drawn_again():
    minitorch_plus.manual_seed(0)
    with pytest.warns(UserWarning, match="singular"):
        d = minitorch_plus.distributions.Wishart(1.2, minitorch_plus.eye(2))
    assert not d.support.check(d.rsample((100,), max_try_correction=0)).all()
    assert d.support.check(d.sample((100,))).all()


@pytest.mark.parametrize("concentration", [1e-7, 1e-3, 500.0])
def test_von_mises_draws_at_extreme_concentrations_are_pytorchs(concentration):
    def program(lib):
        lib.manual_seed(0)
        return lib.distributions.VonMises(3.0, concentration).sample((20,))

    same(program)


@pytest.mark.parametrize(
    "bad",
    [
        lambda D, a: D.Normal(a, -a),
        lambda D, a: D.Normal(a * math.nan, 1),
        lambda D, a: D.Uniform(a, a),
        lambda D, a: D.Categorical(a, a),
        lambda D, a: D.Categorical(a).log_prob(a[:, 0]),
        lambda D, a: D.Gamma(a, 1).log_prob(a.T),
        lambda D, a: D.MultivariateNormal(a[0], -a[0].diag()),
        lambda D, a: D.Beta(a, -a),
        lambda D, a: D.ContinuousBernoulli(a, validate_args=True),
        lambda D, a: D.Wishart(1.5, a[0].diag()),
        lambda D, a: D.Wishart(5),
        lambda D, a: D.LKJCholesky(1),
        lambda D, a: D.LKJCholesky(3).log_prob(a[0].diag()),
        lambda D, a: D.LowRankMultivariateNormal(a, a, a),
        lambda D, a: D.GeneralizedPareto(0, 1, -a).log_prob(a),
    ],
)
def test_bad_parameters_and_values_are_refused(bad, monkeypatch):
    # PyTorch turns its checks off for good once anything has used its compiler.
    monkeypatch.setattr("torch.distributions.Distribution._validate_args", True)
    same_error(lambda lib, a: bad(lib.distributions, a), A)


def test_masked_categories_keep_the_entropy_and_divergence_finite():
    def program(lib, logits):
        p, q = (lib.distributions.Categorical(logits=x) for x in (logits, logits * 2))
        return p.entropy(), lib.distributions.kl_divergence(p, q)

    same(program, np.array([0.5, -math.inf, 1]))
