"""Probabilistic programs with pyro."""

import pyro
import pyro.distributions as dist
import torch
from pyro import infer
from pyro.distributions import constraints, transforms
from pyro.infer import autoguide
from pyro.nn import PyroModule, PyroSample

X = torch.linspace(-1, 1, 12)
Y = 2 * X + (9 * X).sin() / 3


def regression(x, y=None):
    line = pyro.sample("line", dist.Normal(0.0, 3.0).expand([2]).to_event(1))
    noise = pyro.sample("noise", dist.LogNormal(0.0, 1.0))
    with pyro.plate("data", len(x)):
        return pyro.sample("y", dist.Normal(line[..., 0] * x + line[..., 1], noise), obs=y)


def fit(model, guide, loss, *data):
    pyro.clear_param_store()
    svi = infer.SVI(model, guide, pyro.optim.ClippedAdam({"lr": 0.05}), loss)
    return [svi.step(*data) for _ in range(5)]


def case_autoguides_and_predictions():
    found = []
    for name in "Delta", "Normal", "MultivariateNormal", "LowRankMultivariateNormal":
        guide = getattr(autoguide, f"Auto{name}")(regression)
        losses = fit(regression, guide, infer.Trace_ELBO(2, vectorize_particles=False), X, Y)
        drawn = infer.Predictive(regression, guide=guide, num_samples=3)(X)
        found.append([losses, guide.median(), drawn["y"]])
    return found


def case_a_guide_by_hand_saved_and_loaded():
    def guide(x, y):
        loc = pyro.param("loc", torch.zeros(2))
        scale = pyro.param("scale", torch.ones(2), constraint=constraints.softplus_positive)
        width = pyro.param("width", torch.tensor(0.5), constraint=constraints.unit_interval)
        pyro.sample("line", dist.Normal(loc, scale).to_event(1))
        pyro.sample("noise", dist.LogNormal(0.0, width))

    losses = fit(regression, guide, infer.TraceMeanField_ELBO(), X, Y)
    store = pyro.get_param_store()
    torch.save(store.get_state(), "params.pt")
    store.clear()
    store.set_state(torch.load("params.pt", weights_only=False))
    return losses, dict(sorted(store.items()))


def case_nuts():
    # Rounding would soon send single-precision chains apart.
    torch.set_default_dtype(torch.float64)
    try:
        kernel = infer.NUTS(regression, max_tree_depth=3, full_mass=True)
        mcmc = infer.MCMC(kernel, num_samples=8, warmup_steps=8, disable_progbar=True)
        mcmc.run(X.double(), Y.double())
        return mcmc.get_samples(), mcmc.diagnostics()["noise"]
    finally:
        torch.set_default_dtype(torch.float32)


def case_an_enumerated_mixture():
    @infer.config_enumerate
    def model():
        weights = pyro.param("weights", torch.ones(3) / 3, constraint=constraints.simplex)
        locs = pyro.param("locs", torch.tensor([-1.0, 0.0, 2.0]))
        with pyro.plate("data", len(Y)):
            which = pyro.sample("which", dist.Categorical(weights))
            pyro.sample("y", dist.Normal(locs[which], 0.5), obs=Y)
        return which

    losses = fit(model, lambda: None, infer.TraceEnum_ELBO(max_plate_nesting=1))
    return losses, infer.infer_discrete(model, first_available_dim=-2, temperature=0)()


def case_a_bayesian_layer():
    class Network(PyroModule):
        def __init__(self):
            super().__init__()
            self.layer = PyroModule[torch.nn.Linear](1, 1)
            self.layer.weight = PyroSample(dist.Laplace(0.0, 1.0).expand([1, 1]).to_event(2))

        def forward(self):
            mean = self.layer(X[:, None]).squeeze(-1)
            with pyro.plate("data", len(X), subsample_size=6) as rows:
                pyro.sample("y", dist.StudentT(4.0, mean[rows]), obs=Y[rows])

    model = Network()
    return fit(model, autoguide.AutoNormal(model), infer.Trace_ELBO()), model.layer.bias


def case_an_amortized_guide():
    encoder = torch.nn.Linear(1, 1)
    decoders = PyroModule[torch.nn.ModuleList]([PyroModule[torch.nn.Linear](1, 1)])

    def model(y):
        with pyro.plate("data", len(y)):
            z = pyro.sample("z", dist.Normal(0.0, 1.0).expand([1]).to_event(1))
            pyro.sample("y", dist.Normal(decoders[-1](z), 1.0).to_event(1), obs=y)

    def guide(y):
        pyro.module("encoder", encoder)
        with pyro.plate("data", len(y)):
            pyro.sample("z", dist.Normal(encoder(y), 0.5).to_event(1))

    return fit(model, guide, infer.TraceGraph_ELBO(), Y[:, None]), encoder.state_dict()


def case_a_normalizing_flow():
    steps = [transforms.spline_coupling(2), transforms.affine_autoregressive(2)]
    chain = transforms.ComposeTransformModule(steps)
    flow = dist.TransformedDistribution(dist.Normal(torch.zeros(2), 1.0), [chain])
    score = flow.log_prob(torch.stack([X, Y], -1))
    score.sum().backward()
    flow.clear_cache()
    return score, [p.grad for p in chain.parameters()], flow.sample((3,))


def case_its_own_distributions():
    a = torch.tensor([0.7, 1.6])
    each = [
        dist.BetaBinomial(a, 2.0, 5),
        dist.ZeroInflatedPoisson(a, gate=a / 3),
        dist.Stable(a, 0.3),
        dist.MultivariateStudentT(4.0, a, a.diag()),
        dist.RelaxedOneHotCategoricalStraightThrough(a[0], a),
        dist.FoldedDistribution(dist.Cauchy(a, 1.0)),
        dist.InverseGamma(a, a).mask(a > 1),
        dist.LKJCholesky(2, a),
        dist.DiscreteHMM(a, a.diag(), dist.Normal(a, 1.0), duration=3),
    ]
    drawn = [d.expand((2, *d.batch_shape)).sample() for d in each]
    return drawn, [d.log_prob(x) for d, x in zip(each, drawn, strict=True)]
