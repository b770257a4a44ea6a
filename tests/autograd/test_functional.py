import pytest
from oracle import same, same_error, same_with_gradients, sample


def pair(x, y):
    return x.sin() * y.sum(), y.exp()


def scalar(x, y):
    return (x.sin() * y.square().sum()).sum()


PROGRAMS = [
    lambda F, x, y, **k: F.jacobian(lambda x: x * x.sum(), x, **k),
    lambda F, x, y, **k: F.jacobian(pair, (x, y), **k),
    lambda F, x, y, **k: F.jacobian(pair, (y, y), **k),
    lambda F, x, y, **k: F.hessian(lambda x: x.pow(3).sum(), x, **k),
    lambda F, x, y, **k: F.hessian(scalar, (x, y), **k),
    lambda F, x, y, **k: F.hessian(lambda x: x.sum(), x, **k),
    lambda F, x, y, **k: F.vjp(pair, (x, y), (x * 2, y * 3), **k),
    lambda F, x, y, **k: F.vjp(scalar, (x, y), **k),
    lambda F, x, y, **k: F.jvp(pair, (x, y), (x * 2, y * 3), **k),
    lambda F, x, y, **k: F.jvp(lambda x: y.detach(), x, x, **k),
    lambda F, x, y, **k: F.hvp(scalar, (x, y), (x * 2, y * 3), **k),
    lambda F, x, y, **k: F.vhp(scalar, (x, y), (x * 2, y * 3), **k),
]


def leaves(nested):
    return [x for part in nested for x in leaves(part)] if isinstance(nested, tuple) else [nested]


@pytest.mark.parametrize("program", PROGRAMS)
def test_results_and_their_nesting_agree_with_pytorch_even_under_no_grad(program):
    def run(lib, x, y):
        with lib.no_grad():
            result = program(lib.autograd.functional, x, y)
        return result, [part.requires_grad for part in leaves(result)]

    same(run, sample(2, 3), sample(2))


@pytest.mark.parametrize("program", PROGRAMS)
def test_results_can_be_differentiated(program):
    def run(lib, x, y):
        result = program(lib.autograd.functional, x, y, create_graph=True)
        return sum(part.sin().sum() for part in (x, *leaves(result)))

    same_with_gradients(run, sample(2, 3), sample(2), order=1)


@pytest.mark.parametrize(
    "program",
    [
        lambda F, x: F.jacobian(pair, (x, x), strict=True),
        lambda F, x: F.hessian(lambda x: x.sum(), x, strict=True),
        lambda F, x: F.hessian(lambda x: x, x),
        lambda F, x: F.vjp(lambda x: x, x),
        lambda F, x: F.jvp(lambda x: x, x, x[:1]),
        lambda F, x: F.jacobian(lambda x: 1, x),
    ],
)
def test_refused(program):
    same_error(lambda lib, x: program(lib.autograd.functional, x), sample(2))
