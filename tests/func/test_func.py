import pytest
from oracle import same, same_error, same_with_gradients, sample

import minitorch_plus as mt
import minitorch_plus as torch

X, W = sample(2, 3), sample(3)


def scalar(x, w):
    return (x * w).sin().sum() * w.square().sum().sqrt()


def nested(x, w):
    return {"a": (x @ w).tanh(), "b": (w.exp(), x.sum() * w)}


def leaves(tree):
    if isinstance(tree, dict | tuple | list):
        return [
            x for part in (tree.values() if isinstance(tree, dict) else tree) for x in leaves(part)
        ]
    return [tree]


PROGRAMS = {
    "grad": lambda f, x, w: f.grad(scalar, (1, 0))(x, w),
    "aux": lambda f, x, w: f.grad_and_value(lambda p: (scalar(**p), p["x"] * 2), has_aux=True)(
        {"x": x, "w": w}
    ),
    "closure": lambda f, x, w: f.grad(lambda v: scalar(x, v * w))(w),
    "grad of grad": lambda f, x, w: f.grad(lambda v: f.grad(scalar)(x, v).square().sum())(w),
    "vjp": lambda f, x, w: f.vjp(lambda a, b: a.cos() * b, x, w)[1](x),
    "jvp": lambda f, x, w: f.jvp(nested, (x, w), (x * 2, w.cos())),
    "jacrev": lambda f, x, w: f.jacrev(nested, (0, 1))(x, w),
    "jacfwd": lambda f, x, w: f.jacfwd(nested, (0, 1))(x, w),
    "jacfwd twice": lambda f, x, w: f.jacfwd(f.jacfwd(scalar, 1))(x, w),
    "hessian": lambda f, x, w: f.hessian(scalar, (0, 1))(x, w),
    "per example": lambda f, x, w: f.vmap(f.grad(scalar, 1), (0, None), 1)(x, w),
    "vmap twice": lambda f, x, w: f.vmap(f.vmap(lambda a, b: (a * b, b)), (0, None))(x, w),
}


@pytest.mark.parametrize("program", PROGRAMS.values(), ids=list(PROGRAMS))
def test_transforms_give_pytorchs_values_and_keep_history_only_when_it_does(program):
    def untracked(lib, x, w):
        result = program(lib.func, x, w)
        with lib.no_grad():
            return result, [y.requires_grad for y in leaves(result)], program(lib.func, x, w)

    same(untracked, X, W)
    # PyTorch gives even the constant blocks of a Jacobian a history, so give every result one.
    same_with_gradients(
        lambda lib, x, w: [y + 0 * w[0] for y in leaves(program(lib.func, x, w))], X, W, order=1
    )


def test_a_module_is_called_with_other_tensors_and_keeps_its_own():
    def program(lib, x):
        lib.manual_seed(0)
        net = lib.nn.Sequential(lib.nn.Linear(3, 3), lib.nn.Linear(3, 3), lib.nn.GRU(3, 2))
        net[1].weight = net[0].weight
        weights = {name: p.detach() * 2 for name, p in net.named_parameters()}
        slopes = lib.func.grad(
            lambda p: lib.func.functional_call(net, p, x.float(), strict=True)[0].sum()
        )(weights)
        return slopes, net(x.float())

    same(program, X)


def test_an_ensemble_runs_from_stacked_state():
    def program(lib, x):
        lib.manual_seed(0)
        nets = [lib.nn.Linear(3, 2) for _ in range(3)]
        state = lib.func.stack_module_state(nets)
        return lib.func.vmap(lambda *s: lib.func.functional_call(nets[0], s, x.float()))(*state)

    same(program, X)


def test_a_failed_call_puts_the_parameters_back():
    net = torch.nn.Linear(3, 2)
    weight = net.weight
    with pytest.raises(RuntimeError):
        torch.func.functional_call(net, {"weight": torch.ones(2, 5)}, torch.ones(3))
    assert net.weight is weight


@pytest.mark.parametrize("randomness, count", [("same", 1), ("different", 3)])
def test_randomness_says_whether_examples_share_their_draws(randomness, count):
    draws = torch.func.vmap(torch.rand_like, randomness=randomness)(torch.zeros(3, 4))
    assert len({tuple(row) for row in draws.tolist()}) == count


@pytest.mark.parametrize(
    "bad",
    [
        lambda lib, x: lib.func.grad(lib.sin)(x),
        lambda lib, x: lib.func.grad(lib.sum, 1)(x),
        lambda lib, x: lib.func.vmap(lib.add)(x, x.T),
        lambda lib, x: lib.func.vmap(lib.rand_like)(x),
        lambda lib, x: lib.func.functional_call(lib.nn.Linear(3, 3), {}, x, strict=True),
    ],
)
def test_misuse_is_refused(bad):
    same_error(bad, X)


def test_derivatives_are_right_under_inference_mode():
    def cube(x):
        return (x**3).sum()

    func, functional = mt.func, mt.autograd.functional
    with mt.inference_mode():
        x, one = mt.tensor(2.0), mt.tensor(1.0)
        found = [
            *(t(cube)(x) for t in (func.grad, func.jacrev, func.jacfwd, func.hessian)),
            func.jvp(cube, (x,), (one,))[1], func.vjp(cube, x)[1](one)[0],
            func.grad(func.grad(cube))(x), mt.vmap(func.grad(cube))(x[None])[0],
            functional.jacobian(cube, x), functional.hessian(cube, x), functional.hvp(cube, x)[1],
        ]  # fmt: skip
        assert mt.is_inference_mode_enabled() and not mt.is_grad_enabled()
    assert [(y.item(), y.requires_grad) for y in found] == [(12, False)] * len(found)


def test_vmap_treats_every_generator_as_randomness_says():
    generator = mt.Generator().manual_seed(0)

    def draw(x):
        return x + mt.randn((), generator=generator) + mt.rand(())

    counts = [len(mt.vmap(draw, randomness=r)(mt.zeros(3)).unique()) for r in ("same", "different")]
    assert counts == [1, 3]
    with pytest.raises(RuntimeError, match="random"):
        mt.vmap(lambda x: x + mt.randn((), generator=generator))(mt.zeros(3))
