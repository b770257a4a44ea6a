import pytest
import torch as theirs

import minitorch_plus as torch
from minitorch_plus import Tensor, func, vmap
from minitorch_plus.library import custom_op

X, Y = torch.tensor([[1.0, -2], [-3, 4], [5, 6]]), torch.tensor([[2.0, 1], [0, -1], [3, 2]])


def plain(x, y):
    return (2 * x * x * y + 6 * y).sum()


@pytest.fixture(params=["loop", "rule"])
def custom(request):
    """The same function through a custom op, with the number of times that its kernel has run."""

    @custom_op("tests::terms", mutates_args=())
    def terms(x: Tensor, ys: list[Tensor], k: float = 1.0) -> tuple[Tensor, list[Tensor], int]:
        function.runs += 1
        return torch.tensor(x.numpy() ** 2 * ys[0].numpy() * k), [y * 2 for y in ys], 3

    def setup_context(ctx, inputs, output):
        ctx.save_for_backward(inputs[0], inputs[1][0])
        ctx.k = inputs[2]

    def backward(ctx, grad, grads, _):
        x, y = ctx.saved_tensors
        return grad * 2 * x * y * ctx.k, [grad * x * x * ctx.k + 2 * grads[0]], None

    def rule(info, in_dims, x, ys, k):
        def whole(z, dim):
            return z.expand(info.batch_size, *z.shape) if dim is None else z.movedim(dim, 0)

        first, rest, count = terms(whole(x, in_dims[0]), [*map(whole, ys, in_dims[1])], k)
        return (first.movedim(0, -1), rest, count), (-1, [0], None)

    def function(x, y):
        first, (second,), count = terms(x, [y], 2.0)
        return (first + second * count).sum()

    terms.register_autograd(backward, setup_context=setup_context)
    if request.param == "rule":
        terms.register_vmap(rule)
    function.runs, function.has_rule = 0, request.param == "rule"
    return function


TRANSFORMS = {
    "dims": lambda f: vmap(f, (1, None))(X, Y[:, 0]),
    "nested": lambda f: vmap(vmap(f, (0, None)), (None, 0))(X, Y),
    "vmap of grad": lambda f: vmap(func.grad(f, (0, 1)), (0, None))(X, Y[0]),
    "grad of vmap": lambda f: func.grad(lambda y: vmap(f, (0, None))(X, y).sum())(Y[0]),
    "second order": lambda f: vmap(func.jacrev(func.jacrev(f)))(X, Y),
    "branching": lambda f: vmap(lambda x, y: f(x, y) * (1 if x[0] > 0 else 2))(X, Y),
    "no tangent": lambda f: func.jvp(lambda x: x * f(X, Y), (X,), (Y,)),
}


@pytest.mark.parametrize("name", TRANSFORMS)
def test_transforms_give_what_they_do_for_plain_ops(custom, name):
    torch.testing.assert_close(TRANSFORMS[name](custom), TRANSFORMS[name](plain))


def test_a_rule_runs_the_kernel_once(custom):
    vmap(custom)(X, Y)
    assert custom.runs == (1 if custom.has_rule else 3)


def test_forward_mode_raises(custom):
    with pytest.raises(NotImplementedError, match="forward mode"):
        func.jvp(vmap(custom), (X, Y), (X, Y))


def test_transforms_know_of_an_ops_writes():
    @custom_op("tests::add_to", mutates_args=["x"])
    def add_to(x: Tensor, y: Tensor) -> None:
        x.numpy()[...] += y.numpy()

    def added(x, y):
        add_to(x, y)
        return x

    assert torch.equal(vmap(lambda y: added(torch.ones(2), y))(Y), Y + 1)
    assert torch.equal(vmap(vmap(lambda y: added(torch.ones(()), y)))(Y), Y + 1)
    branching = vmap(lambda x, y: added(x, y) if added(x, y)[0] > 0 else x)
    assert branching(X.clone(), Y).tolist() == [[5, 0], [-3, 3], [11, 10]]
    with pytest.raises(RuntimeError, match="not being vmapped"):
        vmap(added, (None, 0))(torch.ones(2), Y)
    with pytest.raises(NotImplementedError, match="forward mode"):
        func.jvp(lambda y: added(X.clone(), y), (Y,), (Y,))


@pytest.mark.parametrize("library", [torch, theirs], ids=["ours", "pytorch"])
def test_overrides_see_the_op(library):
    class Marked(library.Tensor):
        pass

    class Watching(library.overrides.TorchFunctionMode):
        def __torch_function__(self, function, types, args=(), kwargs=None):
            seen.append(str(function))
            return function(*args, **kwargs or {})

    @library.library.custom_op("tests::next", mutates_args=())
    def successor(x: library.Tensor) -> library.Tensor:
        return x + 1

    x, seen = library.ones(1), []
    assert type(successor(x.as_subclass(Marked))) is Marked
    with Watching():
        library.ops.tests.next(successor(x))
    assert seen == ["tests.next.default", "tests.next"]
