import pytest
import torch as theirs

import minitorch_plus as ours

ADAM = {"lr": 0.1, "betas": (0.8, 0.7), "eps": 0.01, "weight_decay": 0.1}
CASES = [
    ("SGD", {"lr": 0.1, "weight_decay": 0.2}, {"maximize": True}),
    ("SGD", {"lr": 0.1, "momentum": 0.8, "dampening": 0.3}, {}),
    ("SGD", {"lr": 0.1, "momentum": 0.8}, {"nesterov": True}),
    ("Adam", ADAM, {"amsgrad": True}),
    ("AdamW", ADAM, {}),
    ("Adamax", ADAM, {}),
    ("NAdam", ADAM | {"momentum_decay": 0.1}, {"decoupled_weight_decay": True}),
    ("RAdam", ADAM | {"betas": (0.8, 0.99)}, {}),
    ("RMSprop", {"lr": 0.1, "alpha": 0.8, "momentum": 0.5, "eps": 0.01}, {"centered": True}),
    ("Adagrad", {"lr": 0.1, "lr_decay": 0.2, "weight_decay": 0.1}, {}),
    ("Adadelta", {"lr": 0.5, "rho": 0.8, "eps": 0.01}, {}),
    ("ASGD", {"lr": 0.1, "lambd": 0.1, "alpha": 0.6}, {"t0": 2}),
    ("Rprop", {"lr": 0.1, "etas": (0.5, 1.2)}, {}),
]


@pytest.fixture(autouse=True)
def in_float64():
    for library in (ours, theirs):
        library.set_default_dtype(library.float64)
    yield
    for library in (ours, theirs):
        library.set_default_dtype(library.float32)


def trained(library, name, start, steps, **settings):
    weight = start.clone()
    optimizer = getattr(library.optim, name)([weight], differentiable=True, **settings)
    for _ in range(steps):
        weight.grad = weight.clone().sin() + 0.1
        optimizer.step()
    return weight


@pytest.mark.parametrize("dtype", ["float64", "complex128"])
@pytest.mark.parametrize(("name", "numbers", "flags"), CASES)
def test_a_recorded_step_moves_as_a_plain_one(name, numbers, flags, dtype):
    start = ours.randn(3, dtype=getattr(ours, dtype))
    weight = start.clone()
    optimizer = getattr(ours.optim, name)([weight], **numbers, **flags)
    for _ in range(7):
        weight.grad = weight.sin() + 0.1
        optimizer.step()
    found = trained(ours, name, start.requires_grad_(), 7, **numbers, **flags)
    ours.testing.assert_close(found, weight)


@pytest.mark.parametrize(("name", "numbers", "flags"), CASES)
def test_gradients_reach_the_start_and_every_setting(name, numbers, flags):
    def train(start, *values):
        pairs = zip(numbers, values, strict=True)
        settings = {key: value.unbind() if value.ndim else value for key, value in pairs}
        return trained(ours, name, start, 7 if name == "RAdam" else 3, **settings, **flags)

    inputs = [ours.tensor(x, requires_grad=True) for x in ([0.7, -1.3], *numbers.values())]
    assert ours.autograd.gradcheck(train, inputs)


@pytest.mark.parametrize(("name", "numbers", "flags"), CASES[:1] + CASES[3:])
def test_gradients_equal_pytorchs(name, numbers, flags):
    found = []
    for library in (ours, theirs):
        start = library.tensor([0.7, -1.3], requires_grad=True)
        trained(library, name, start, 1, **numbers, **flags).sum().backward()
        found.append(start.grad.tolist())
    assert found[0] == pytest.approx(found[1])


def test_a_leaf_is_refused_before_its_state_changes():
    weight = ours.ones(2, requires_grad=True)
    weight.grad = ours.ones(2)
    optimizer = ours.optim.Adam([weight], differentiable=True)
    with pytest.raises(RuntimeError, match="leaf Variable"):
        optimizer.step()
    assert not optimizer.state
