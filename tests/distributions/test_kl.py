import pytest
import torch
from distributions.cases import CASES, A, B
from oracle import same

import minitorch_plus as mt

MAKERS = CASES | {
    "MultivariateNormal": CASES["by factor"],
    "LowRankMultivariateNormal": CASES["low rank"],
    "TransformedDistribution": CASES["LogNormal"],
    # Some inside the supports of the others, and some not.
    "Uniform": lambda D, a, b: D.Uniform(a / 4 - 0.2, a / 4 + b / 5),
    "Pareto": lambda D, a, b: D.Pareto(b / 8, a + 0.5),
}
PAIRS = [(p.__name__, q.__name__) for p, q in torch.distributions.kl._KL_REGISTRY]
PAIRS.remove(("ExponentialFamily", "ExponentialFamily"))


@pytest.mark.parametrize(("first", "second"), PAIRS)
def test_each_of_pytorchs_pairs_has_its_values_and_gradients(first, second):
    def program(lib, a, b):
        a.requires_grad_()
        p, q = (
            MAKERS[first](lib.distributions, a, b),
            MAKERS[second](lib.distributions, a * 0.9, b * 1.2),
        )
        kl = lib.distributions.kl_divergence(p, q)
        finite = kl.isfinite()
        if not finite.any():
            return kl
        (slope,) = lib.autograd.grad(kl[finite].sum(), a)
        return kl, slope[finite] if slope.shape == finite.shape else slope

    same(program, A, B)


def test_an_exponential_family_has_a_general_formula():
    def divergence(lib, df, factor):
        D = lib.distributions
        p, q = D.Wishart(df, scale_tril=factor.tril()), D.Wishart(df + 1, factor @ factor.T)
        return D.kl_divergence(p, q)

    # PyTorch's is right only for one pair at a time, and only in value.
    factor, degrees = A[:, :2].copy(), B + 2
    each = [divergence(torch, df, torch.tensor(factor)).item() for df in torch.tensor(degrees)]
    leaves = [mt.tensor(x, requires_grad=True) for x in (degrees, factor)]
    assert divergence(mt, *leaves).tolist() == pytest.approx(each)
    assert mt.autograd.gradcheck(lambda *x: divergence(mt, *x), leaves)


def test_a_subclass_may_have_its_own_formula():
    D = mt.distributions
    Own = type("Own", (D.Normal,), {})
    D.register_kl(Own, D.Normal)(lambda p, q: mt.tensor(1.0))
    assert D.kl_divergence(Own(0, 1), Own(0, 1)) == 1
    assert D.kl_divergence(D.Normal(0, 1), Own(0, 1)) == 0
    D.register_kl(D.Normal, Own)(lambda p, q: mt.tensor(2.0))
    with pytest.warns(RuntimeWarning, match=r"register_kl\(Own, Own\)"):
        assert D.kl_divergence(Own(0, 1), Own(0, 1)) == 1


def test_two_exponential_families_have_no_general_formula():
    D = mt.distributions
    with pytest.raises(NotImplementedError, match="Poisson and q type Normal"):
        D.kl_divergence(D.Poisson(1.0), D.Normal(0, 1))
