import math
import pickle

import numpy as np
import pytest
from oracle import same, same_error, same_with_gradients

import minitorch_plus

A, B = np.array([[0.6, 1.7, 3.1], [2.4, 0.9, 1.2]]), np.array([1.3, 0.7, 2.6])
TWO = "Normal LogNormal Laplace Cauchy Gumbel Gamma Beta Pareto Weibull StudentT"
ONE = "Exponential Poisson Chi2 HalfNormal HalfCauchy Dirichlet Categorical OneHotCategorical"
ONE += " OneHotCategoricalStraightThrough"
CASES = {name: lambda D, a, b, name=name: getattr(D, name)(a, b) for name in TWO.split()}
CASES |= {name: lambda D, a, b, name=name: getattr(D, name)(a * b) for name in ONE.split()}
CASES |= {
    "Uniform": lambda D, a, b: D.Uniform(-a, b),
    "Bernoulli": lambda D, a, b: D.Bernoulli(a / (a + b)),
    "Bernoulli by logits": lambda D, a, b: D.Bernoulli(logits=a - b),
    "Categorical by logits": lambda D, a, b: D.Categorical(logits=a - b),
    "Geometric": lambda D, a, b: D.Geometric(a / (a + b)),
    "Binomial": lambda D, a, b: D.Binomial(5, a / (a + b)),
    "NegativeBinomial": lambda D, a, b: D.NegativeBinomial(a, logits=b - 1),
    "Multinomial": lambda D, a, b: D.Multinomial(4, a * b),
    "RelaxedBernoulli": lambda D, a, b: D.RelaxedBernoulli(b[0], logits=a),
    "RelaxedOneHot": lambda D, a, b: D.RelaxedOneHotCategorical(b[0], logits=a),
    "by covariance": lambda D, a, b: D.MultivariateNormal(a, b.diag() + a.T @ a),
    "by precision": lambda D, a, b: D.MultivariateNormal(a, None, b.diag() + a.T @ a),
    "by factor": lambda D, a, b: D.MultivariateNormal(b, scale_tril=(a[..., None] * b).tril()),
    "Independent": lambda D, a, b: D.Independent(D.Normal(a, b), 1),
    "mixture": lambda D, a, b: D.MixtureSameFamily(D.Categorical(a), D.Normal(a, b)),
    "mixture of vectors": lambda D, a, b: D.MixtureSameFamily(D.Categorical(b[:2]), D.Dirichlet(a)),
    "squashed": lambda D, a, b: D.TransformedDistribution(
        D.Normal(0 * b, b / 4), [D.TanhTransform(1), D.AffineTransform(a, -2.0)]
    ),
    "broken sticks": lambda D, a, b: D.TransformedDistribution(
        D.Normal(a, b), [D.SoftplusTransform(), D.StickBreakingTransform()]
    ),
}
each_case = pytest.mark.parametrize("make", CASES.values(), ids=list(CASES))


def if_defined(compute):
    try:
        return compute()
    except NotImplementedError:
        return "undefined"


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
        found["rsample"] = d.has_rsample and d.rsample()
        for name in "mean", "mode", "variance", "stddev":
            found[name] = if_defined(lambda name=name: getattr(d, name))
        if lib is not minitorch_plus and make is CASES["Multinomial"]:
            # PyTorch's expanded multinomial fails in entropy, so ask the original.
            d.entropy = lambda entropy=original.entropy: entropy().expand(d.batch_shape)
        for name in "entropy", "enumerate_support":
            found[name] = if_defined(getattr(d, name))
        if not d.event_shape:
            found["cdf"] = if_defined(lambda: d.cdf(x))
            found["icdf"] = if_defined(lambda: d.icdf(lib.full_like(x, 0.3)))
        return found

    # PyTorch takes a multinomial's log factorial in float32.
    same(program, A, B, tolerance=1e-6 if make is CASES["Multinomial"] else None)


@each_case
def test_scores_and_divergences_have_pytorchs_gradients(make):
    def program(lib, a, b):
        p, q = make(lib.distributions, a, b), make(lib.distributions, a * 0.9, b * 1.2)
        lib.manual_seed(1)
        kl = if_defined(lambda: lib.distributions.kl_divergence(p, q))
        return [p.log_prob(p.sample()), *([] if isinstance(kl, str) else [kl])]

    same_with_gradients(program, A, B, order=1)


@pytest.mark.parametrize(
    "pair",
    [
        *(f"{p} Normal" for p in "Beta Exponential Gamma Gumbel Laplace Uniform".split()),
        "Normal Laplace",
        "Gamma Exponential",
        "Exponential Gamma",
        "Beta Uniform",
    ],
)
def test_divergences_between_families_are_pytorchs(pair):
    def program(lib, a, b):
        p, q = (CASES[name](lib.distributions, a, b) for name in pair.split())
        return lib.distributions.kl_divergence(p, q)

    same(program, A, B)


@pytest.mark.parametrize("name", "real_vector positive unit_interval simplex".split())
@pytest.mark.parametrize("registry", ["biject_to", "transform_to"])
def test_a_constraints_transform_lands_in_it(name, registry):
    def program(lib, x):
        constraint = getattr(lib.distributions.constraints, name)
        t = getattr(lib.distributions, registry)(constraint)
        assert constraint.check(t(x)).all()
        return t(x), t.inv(t(x)), t.bijective and t.log_abs_det_jacobian(x, t(x))

    same(program, A - 1)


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


@each_case
def test_a_distribution_survives_pickling(make):
    d = make(minitorch_plus.distributions, minitorch_plus.tensor(A), minitorch_plus.tensor(B))
    x = d.sample()
    assert pickle.loads(pickle.dumps(d)).log_prob(x).allclose(d.log_prob(x))
