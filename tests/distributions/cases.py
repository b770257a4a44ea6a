"""Each kind of distribution, made by ``make(distributions, a, b)`` from ``A`` and ``B``."""

import numpy as np
import pytest

A, B = np.array([[0.6, 1.7, 3.1], [2.4, 0.9, 1.2]]), np.array([1.3, 0.7, 2.6])
TWO = "Normal LogNormal Laplace Cauchy Gumbel Gamma Beta Pareto Weibull StudentT"
TWO += " InverseGamma Kumaraswamy LogisticNormal VonMises"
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
    "ContinuousBernoulli": lambda D, a, b: D.ContinuousBernoulli(a / (a + b)),
    "nearly flat": lambda D, a, b: D.ContinuousBernoulli(logits=(a - b) / 400),
    "FisherSnedecor": lambda D, a, b: D.FisherSnedecor(2 * a, 2 * b),
    "GeneralizedPareto": lambda D, a, b: D.GeneralizedPareto(b, a, a - 0.9),
    "LKJCholesky": lambda D, a, b: D.LKJCholesky(2, a[0] * b),
    "low rank": lambda D, a, b: D.LowRankMultivariateNormal(a, a.T, b),
    "low ranks": lambda D, a, b: D.LowRankMultivariateNormal(b, a[..., None], b),
    "Wishart": lambda D, a, b: D.Wishart(b + 3, b.diag() + a.T @ a),
    "Wishart by precision": lambda D, a, b: D.Wishart(5.5, None, b.diag() + a.T @ a),
    "Wishart by factor": lambda D, a, b: D.Wishart(b[0] + 4, scale_tril=(a[..., None] * b).tril()),
    "logits": lambda D, a, b: D.relaxed_bernoulli.LogitRelaxedBernoulli(b[0], a / (a + b)),
    "logarithms": lambda D, a, b: D.relaxed_categorical.ExpRelaxedCategorical(b[0], a),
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
