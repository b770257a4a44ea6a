"""Gaussian processes with gpytorch, over linear_operator's lazy matrices."""

import copy

import gpytorch
import torch
from gpytorch import kernels, likelihoods, means, mlls, priors, settings, variational
from gpytorch.distributions import MultitaskMultivariateNormal, MultivariateNormal
from linear_operator import operators

# No two gaps are alike, so that rounding never picks a pivot.
X, TEST = torch.linspace(0.05, 1, 24) ** 1.3, torch.linspace(0.05, 1.2, 5)


def targets():
    return (6 * X).sin() + 0.2 * torch.randn(len(X))


class Exact(gpytorch.models.ExactGP):
    def __init__(self, y, kernel, likelihood=None, mean=None):
        super().__init__(X, y, likelihood or likelihoods.GaussianLikelihood())
        self.mean, self.kernel = mean or means.ConstantMean(), kernel

    def forward(self, x):
        mean = self.mean(x)
        normal = MultivariateNormal if mean.ndim == 1 else MultitaskMultivariateNormal
        return normal(mean, self.kernel(x))


class Sparse(gpytorch.models.ApproximateGP):
    def __init__(self, family):
        strategy = variational.VariationalStrategy(self, X[::4].clone(), family(6), True)
        super().__init__(strategy)
        self.kernel = kernels.ScaleKernel(kernels.MaternKernel(1.5))

    def forward(self, x):
        return MultivariateNormal(x.new_zeros(len(x)), self.kernel(x))


def fit(model, objective, y, *optimizers):
    losses = []
    optimizers = optimizers or [torch.optim.Adam(objective.parameters(), lr=0.1)]
    for _ in range(4):
        objective.zero_grad()
        loss = -objective(model(X), y)
        loss.backward()
        for optimizer in optimizers:
            optimizer.step()
        losses.append(loss.item())
    objective.eval()
    return losses


def regress(model):
    objective = mlls.ExactMarginalLogLikelihood(model.likelihood, model)
    losses = fit(model, objective, model.train_targets)
    with torch.no_grad():
        posterior = model.likelihood(model(TEST))
        return losses, posterior.mean, posterior.confidence_region(), posterior.sample()


def case_exact_with_priors_saved_and_updated():
    def make(y):
        smooth = kernels.RBFKernel(lengthscale_prior=priors.GammaPrior(3.0, 6.0))
        return Exact(y, kernels.ScaleKernel(smooth, outputscale_prior=priors.LogNormalPrior(0, 1)))

    model = make(y := targets())
    found = regress(model)
    torch.save(model.state_dict(), "model.pt")
    again = make(y).eval()
    again.load_state_dict(torch.load("model.pt"))
    updated = model.get_fantasy_model(TEST[:2], torch.ones(2))
    return found, again(TEST).variance, copy.deepcopy(again)(TEST).mean, updated(TEST).mean


def case_conjugate_gradients_and_lanczos():
    with (
        settings.max_cholesky_size(0),
        settings.min_preconditioning_size(1),
        settings.max_preconditioner_size(3),
        settings.fast_pred_var(),
        settings.cg_tolerance(1e-5),
        settings.eval_cg_tolerance(1e-5),
    ):
        return regress(Exact(targets(), kernels.MaternKernel(0.5)))[:3]


def case_interpolation_on_a_grid():
    kernel = kernels.GridInterpolationKernel(kernels.RBFKernel(), 16, grid_bounds=[(0, 1.3)])
    return regress(Exact(targets(), kernel))


def case_multitask():
    y = torch.stack([targets(), -targets()], -1)
    kernel = kernels.MultitaskKernel(kernels.RBFKernel(), num_tasks=2, rank=1)
    mean = means.MultitaskMean(means.ConstantMean(), num_tasks=2)
    model = Exact(y, kernel, likelihoods.MultitaskGaussianLikelihood(2), mean)
    return regress(model), model.likelihood(model(TEST)).entropy()


def case_variational_classification():
    model = Sparse(variational.CholeskyVariationalDistribution)
    likelihood = likelihoods.BernoulliLikelihood()
    losses = fit(model, mlls.VariationalELBO(likelihood, model, len(X)), (targets() > 0).float())
    return losses, likelihood(model(TEST)).probs


def case_natural_gradients():
    model = Sparse(variational.NaturalVariationalDistribution)
    objective = mlls.VariationalELBO(likelihoods.StudentTLikelihood(), model, len(X))
    natural = gpytorch.optim.NGD(model.variational_parameters(), len(X), lr=0.1)
    return fit(model, objective, targets(), natural), model(TEST).variance


def case_operators_in_torchs_functions():
    root = torch.randn(3, 3, requires_grad=True)
    toeplitz = operators.ToeplitzLinearOperator(torch.tensor([2.0, 0.5]))
    product = operators.KroneckerProductLinearOperator(operators.RootLinearOperator(root), toeplitz)
    matrix, right = product.add_jitter(1.0), torch.randn(6, 2)
    found = torch.linalg.solve(matrix, right), right.T @ matrix, torch.logdet(matrix)
    return found, torch.autograd.grad(sum(part.sum() for part in found), root)
