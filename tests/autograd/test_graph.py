"""``autograd.graph``, and what a ``grad_fn`` shows."""

import gc
import weakref

import pytest
import torch.utils.checkpoint
from oracle import same, same_error, sample

import minitorch_plus as mt

X, Y = sample(3, 3), sample(3, 3, seed=1)


def leaves(*tensors):
    return [x.requires_grad_() for x in tensors]


@pytest.mark.parametrize(
    ("op", "names"),
    [
        (lambda F, x, y: x * y, "self other"),
        (lambda F, x, y: x * y.detach(), "self other"),
        (lambda F, x, y: x.clone().mul_(y.detach()), "other"),
        (lambda F, x, y: x @ y, "self mat2"),
        (lambda F, x, y: x**3, "self exponent"),
        (lambda F, x, y: x.exp(), "result"),
        (lambda F, x, y: x.softmax(1), "result dim"),
        (lambda F, x, y: x.sum(1, keepdim=True), "dim keepdim self_sym_sizes"),
        (lambda F, x, y: x.max(1).values, "indices dim"),
        (lambda F, x, y: x.where(y > 0, y), "condition"),
        (lambda F, x, y: x.clamp(0, 1), "self min max"),
        (lambda F, x, y: F.leaky_relu(x, 0.2), "self negative_slope"),
        (lambda F, x, y: F.linear(x, y, y[0]), "mat1 mat2"),
        (lambda F, x, y: F.conv2d(x[None, None], y[None, None], padding=1), "input weight padding"),
        (lambda F, x, y: F.layer_norm(x, (3,), y[0]), "input weight"),
        (lambda F, x, y: F.embedding(y.argmax(0), x), "indices"),
        (lambda F, x, y: F.mse_loss(x, y), "self target"),
    ],
)
def test_a_node_shows_what_it_saved(op, names):
    def program(lib, x, y):
        node = op(lib.nn.functional, *leaves(x, y)).grad_fn
        assert {f"_saved_{name}" for name in names.split()} <= set(dir(node))
        assert all(hasattr(node, name) for name in dir(node))
        return [getattr(node, f"_saved_{name}") for name in names.split()]

    same(program, X, Y)


def test_a_node_shows_nothing_else_and_is_named_by_its_class():
    x = mt.ones(2, requires_grad=True)
    y = (x + x).exp()
    add = y.grad_fn.next_functions[0][0]
    assert [type(node).__name__ for node in (y.grad_fn, add)] == ["ExpBackward", "AddBackward"]
    assert not hasattr(add, "_saved_self") and not hasattr(y.grad_fn, "_saved_self")
    with mt.no_grad():
        assert y.grad_fn._saved_result.grad_fn is y.grad_fn
    assert x.sin().grad_fn._saved_self is x


class Square(mt.autograd.Function):
    @staticmethod
    def forward(ctx, x):
        ctx.save_for_backward(x)
        return x * x

    @staticmethod
    def vjp(ctx, grad):
        return 2 * grad * ctx.saved_tensors[0]


def test_a_custom_function_has_a_class_of_node_and_raw_saved_tensors():
    x = mt.tensor(3.0, requires_grad=True)
    y = Square.apply(x)
    assert type(y.grad_fn).__name__ == "SquareBackward"
    y.grad_fn._raw_saved_tensors[0].register_hooks(lambda t: t.item(), lambda n: mt.tensor(n + 1))
    assert mt.autograd.grad(y, x)[0].item() == 8


def raw_hooks(lib, x, y):
    product, power = x * y, x.exp()
    product.grad_fn._raw_saved_other.register_hooks(lambda t: 2 * t, lambda t: t)
    power.grad_fn._raw_saved_result.register_hooks(lambda t: t + 1, lambda t: t)
    return lib.autograd.grad((product + power).sum(), (x, y))


def called_node(lib, x, y):
    ones = lib.ones_like(x)
    return (x * y).grad_fn(ones), x.exp().grad_fn(ones), x[::2].grad_fn(ones[:2])


def edges(lib, x, y):
    graph, middle = lib.autograd.graph, x * y
    before = graph.get_gradient_edge(middle)
    loss = middle.mul_(3).sin().sum()
    (slope,) = lib.autograd.grad(loss, before, retain_graph=True)
    rest = lib.autograd.grad(before, (graph.get_gradient_edge(x), y), slope, retain_graph=True)
    lib.autograd.backward(graph.GradientEdge(loss.grad_fn, 0), inputs=graph.get_gradient_edge(x))
    return slope, rest, x.grad, y.grad


def edge_of_a_second_output(lib, x, y):
    edge = lib.autograd.graph.get_gradient_edge(lib.linalg.qr(x).R)
    return lib.autograd.grad([edge], [x], [y.detach().triu()])


def named_inputs(lib, x, y):
    (x * y).sum().backward(inputs={"y": y})
    return dict(lib.autograd.grad((x * y).sum(), {"a": x, "b": y})), x.grad, y.grad


def multi_grad_hooks(lib, x, y):
    seen, a, unused = [], x.sin(), y.cos()
    register = lib.autograd.graph.register_multi_grad_hook
    x.register_hook(lambda grad: seen.append("x"))
    handle = register((a, unused, y, a), lambda grads: seen.append(list(grads)))
    register((a, x), seen.append, mode="any")
    loss = (a * y).sum()
    loss.backward(retain_graph=True)
    loss.backward(retain_graph=True, inputs=[y])
    handle.remove()
    loss.backward()
    return seen


def on_cpu(lib, x, y):
    with lib.autograd.graph.save_on_cpu(pin_memory=True):
        loss = (x * y).exp().sum()
    return lib.autograd.grad(loss, (x, y))


def mutation(lib, x, y):
    with lib.autograd.graph.allow_mutation_on_saved_tensors():
        middle = x.exp()
        loss = (middle * y).sum()
        middle[0].zero_()
        return lib.autograd.grad(loss, (x, y))


def versions(lib, x, y):
    lib.autograd.graph.increment_version(x)
    lib.autograd.graph.increment_version([x[0], y])
    return x._version, y._version


def final_callback(lib, x, y):
    seen, z = [], x * y
    engine = lib.autograd.Variable._execution_engine
    z.register_hook(lambda _: engine.queue_callback(lambda: seen.append(x.grad + y.grad)))
    with lib.autograd.set_multithreading_enabled(False):
        z.sum().backward()
    return seen


def prehook_of_an_input(lib, x, y):
    seen, z = [], x * y
    z.grad_fn.register_prehook(seen.append)
    z.sum().backward(inputs=[z])
    return seen


def sparse_gradient_stays_in_place(lib, x, y):
    x.backward(y.detach().to_sparse())
    first = x.grad
    x.backward(y.detach().to_sparse())
    return x.grad is first, first.to_dense()


@pytest.mark.parametrize(
    "program",
    [
        raw_hooks, called_node, edges, edge_of_a_second_output, named_inputs, multi_grad_hooks,
        on_cpu, mutation, versions, final_callback, prehook_of_an_input,
        sparse_gradient_stays_in_place,
    ],
)  # fmt: skip
def test_programs_that_use_the_graph(program):
    same(lambda lib, x, y: program(lib, *leaves(x, y)), X, Y)


def freed(lib, x):
    y = x.sin()
    y.sum().backward()
    return y.grad_fn._saved_self


def packed_twice(lib, x):
    y = x.sin()
    for _ in range(2):
        y.grad_fn._raw_saved_self.register_hooks(lib.clone, lib.clone)


def pack_hook_writes(lib, x):
    with lib.autograd.graph.saved_tensors_hooks(lib.Tensor.zero_, lib.clone):
        x.exp()


def hooks_refused(lib, x):
    graph = lib.autograd.graph
    with graph.disable_saved_tensors_hooks("no"), graph.save_on_cpu():
        pass


def hooks_already_there(lib, x):
    graph = lib.autograd.graph
    with graph.save_on_cpu(), graph.disable_saved_tensors_hooks("no"):
        pass


def edge(lib, x):
    return lib.autograd.graph.get_gradient_edge(x)


@pytest.mark.parametrize(
    "bad",
    [
        freed, packed_twice, pack_hook_writes, hooks_refused, hooks_already_there,
        lambda lib, x: x.sin().grad_fn(x, x),
        lambda lib, x: edge(lib, x.detach()),
        lambda lib, x: lib.autograd.grad(edge(lib, x * 2), x),
        lambda lib, x: lib.autograd.grad(edge(lib, x * 2), x, x[0]),
        lambda lib, x: lib.autograd.grad(x.sum(), edge(lib, x * 2), materialize_grads=True),
        lambda lib, x: lib.autograd.graph.register_multi_grad_hook([x], print, mode="some"),
        lambda lib, x: lib.autograd.Variable._execution_engine.queue_callback(print),
        lambda lib, x: setattr(x, "data", x.detach().to_sparse()),
    ],
)  # fmt: skip
def test_misuse_is_refused(bad):
    same_error(lambda lib, x: bad(lib, x.requires_grad_()), X)


def test_a_multi_grad_hook_runs_even_if_a_gradient_never_comes():
    seen = []
    values, vectors = mt.linalg.eigh(mt.eye(2, requires_grad=True))
    mt.autograd.graph.register_multi_grad_hook((values, vectors), seen.append)
    values.sum().backward()
    assert [(a.tolist(), b) for a, b in seen] == [([1, 1], None)]


def test_a_multi_grad_hook_makes_no_cycle():
    y = mt.ones(2, requires_grad=True).sin()
    mt.autograd.graph.register_multi_grad_hook([y], print)
    node = weakref.ref(y.grad_fn)
    gc.disable()
    try:
        del y
        assert node() is None
    finally:
        gc.enable()


@pytest.mark.parametrize("early_stop", [False, True])
def test_a_checkpoint_may_differentiate_inside(early_stop):
    def program(lib, x):
        calls = []

        def function(x):
            (slope,) = lib.autograd.grad(x.sin().exp().sum(), x, create_graph=True)
            result = slope.cos()
            calls.append(None)
            return result

        with lib.utils.checkpoint.set_checkpoint_early_stop(early_stop):
            y = lib.utils.checkpoint.checkpoint(function, x.requires_grad_(), use_reentrant=False)
        calls.clear()
        return lib.autograd.grad(y.sum(), x), len(calls)

    same(program, X)


def test_a_checkpoint_gives_back_a_constant_itself():
    weight, seen = mt.nn.Parameter(mt.ones(2), requires_grad=False), []

    class Scale(mt.autograd.function.InplaceFunction):
        @staticmethod
        def forward(ctx, x, weight):
            ctx.save_for_backward(weight)
            return x * weight

        @staticmethod
        def backward(ctx, grad):
            seen.extend(ctx.saved_tensors)
            return grad, None

    x = mt.ones(2, requires_grad=True)
    mt.utils.checkpoint.checkpoint(Scale.apply, x, weight, use_reentrant=False).sum().backward()
    assert seen[0] is weight


def test_a_function_that_returns_its_argument_keeps_the_class_and_the_rules_of_views():
    def program(lib, x):
        class Marked(lib.Tensor):
            pass

        class Same(lib.autograd.Function):
            forward = staticmethod(lambda ctx, x, view: x[:] if view else x)

        x.requires_grad_()
        with lib.no_grad():
            view = Same.apply(x, True)
        given = [x.as_subclass(Marked), x.detach().as_subclass(Marked)]
        return view.requires_grad, [type(Same.apply(y, False)) is Marked for y in given]

    same(program, X)


def test_detaching_in_place_holds_under_transforms():
    def function(x):
        return x * (2 * x).detach_()

    x = mt.tensor([1.0, 2.0], requires_grad=True)
    assert mt.autograd.grad(mt.vmap(function)(x).sum(), x)[0].tolist() == [2, 4]
    assert mt.func.jvp(function, (x,), (mt.ones(2),))[1].tolist() == [2, 4]


def test_decorating_a_class_warns():
    with pytest.warns(FutureWarning, match="Decorating classes"):
        mt.no_grad()(torch.Size)


def test_jvp_of_a_function_gets_no_tangent_for_integers():
    class Pick(mt.autograd.Function):
        forward = staticmethod(lambda ctx, x, index: x + index)
        jvp = staticmethod(lambda ctx, tangent, none: tangent * (none is None))

    one = mt.ones(())
    assert mt.func.jvp(lambda x: Pick.apply(x, one.long()), (one,), (one,))[1].item() == 1
