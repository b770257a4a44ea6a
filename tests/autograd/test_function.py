import pytest
from oracle import same, same_error, same_with_gradients, sample

import minitorch_plus as mt


def function(lib, forward, backward, **others):
    methods = {"forward": forward, "backward": backward, **others}
    return type(
        "Custom", (lib.autograd.Function,), {k: staticmethod(v) for k, v in methods.items()}
    )


def saves_its_output(lib, x):
    def forward(ctx, x, scale):
        y = (x * scale).exp()
        ctx.save_for_backward(y, None)
        ctx.name = ctx.needs = scale  # names that a node has too
        return y

    return function(lib, forward, lambda ctx, g: (g * ctx.saved_tensors[0] * ctx.name, None)).apply(
        x, 2
    )


def separate_context(lib, x):
    def setup_context(ctx, inputs, output):
        ctx.save_for_backward(inputs[0])
        ctx.power = inputs[1]

    def backward(ctx, grad):
        return grad * ctx.power * ctx.saved_tensors[0] ** (ctx.power - 1), None

    power = function(lib, lambda x, power=3: x**power, backward, setup_context=setup_context)
    return power.apply(x) + power.apply(x, power=2)


def reverses_the_gradient(lib, x):
    return function(lib, lambda ctx, x: x, lambda ctx, g: -g).apply(x) * x


def returns_a_view(lib, x):
    return function(lib, lambda ctx, x: x.view_as(x), lambda ctx, g: 3 * g).apply(x).sin()


def double_in_place(lib):
    def forward(ctx, x):
        ctx.mark_dirty(x)
        return x.mul_(2)

    return function(lib, forward, lambda ctx, g: g * 5).apply


def dirty(lib, x):
    y = x.sin()
    assert double_in_place(lib)(y) is y
    return y * y


def dirty_view(lib, x):
    y = x.sin()
    double_in_place(lib)(y[1:])
    return y * y


def several_outputs(lib, x):
    def forward(ctx, x):
        mask = (x > 0).to(x.dtype)
        ctx.mark_non_differentiable(mask)
        return x * 2, mask, "text", x * 3, x.argmax()

    def backward(ctx, first, mask, text, unused, index):
        assert text is None
        return first * 2 + mask + unused + index

    first, mask, _, _, index = function(lib, forward, backward).apply(x)
    return first.sin(), mask, index


def broadcast_gradient(lib, x):
    spread = function(lib, lambda ctx, x: x.repeat(2, 1), lambda ctx, g: (g.float().double(), None))
    return spread.apply(x)


@pytest.mark.parametrize(
    "program",
    [
        saves_its_output,
        separate_context,
        reverses_the_gradient,
        returns_a_view,
        dirty,
        dirty_view,
        several_outputs,
        broadcast_gradient,
    ],
)
def test_derivatives_agree_with_pytorch(program):
    same_with_gradients(program, sample(3))


@pytest.mark.parametrize("materialize", [True, False])
def test_missing_gradients_arrive_as_zeros_or_none(materialize):
    def program(lib, x):
        seen = []

        def forward(ctx, x, constant):
            ctx.set_materialize_grads(materialize)
            seen.append(ctx.needs_input_grad)
            return x * 1, x * 2

        pair = function(lib, forward, lambda ctx, *grads: (seen.append(grads), None))
        stop = function(lib, lambda ctx, x: x * 1, lambda ctx, g: None)
        pair.apply(x.requires_grad_(), x.detach())[0].sum().backward()
        stop.apply(pair.apply(x, 1)[0]).sum().backward()
        return seen, x.grad

    same(program, sample(3))


def test_an_argument_that_is_returned_keeps_its_own_history():
    def program(lib, x, constant):
        both = function(lib, lambda ctx, x, c: (x, c), lambda ctx, g, h: (g, None))
        y, z = both.apply(x.requires_grad_(), constant)
        with lib.no_grad():
            both.apply(x, constant)
        shares = y.data_ptr() == x.data_ptr()
        return x.is_leaf, x.requires_grad, constant.requires_grad, z.requires_grad, y is x, shares

    same(program, sample(3), sample(2))


def run(lib, x, backward):
    function(lib, lambda ctx, x, n: x * n, backward).apply(x, 2).sum().backward()


def twice(lib, x):
    once = lib.autograd.function.once_differentiable(lambda ctx, g: g * 2)
    y = function(lib, lambda ctx, x: x * 2, once).apply(x)
    (slope,) = lib.autograd.grad(y.square().sum(), x, create_graph=True)
    assert slope.tolist() == (8 * x).tolist()
    slope.sum().backward()


def second_pass(lib, x):
    y = saves_its_output(lib, x).sum()
    y.backward()
    y.backward()


@pytest.mark.parametrize(
    "program, match",
    [
        (lambda lib, x: run(lib, x, lambda ctx, g: g), "expected 2, got 1"),
        (lambda lib, x: run(lib, x, lambda ctx, g: (g, g)), "argument 1"),
        (lambda lib, x: run(lib, x, lambda ctx, g: (1.0, None)), "float"),
        (lambda lib, x: run(lib, x, lambda ctx, g: (g[:2], None)), "invalid gradient"),
        (lambda lib, x: saves_its_output(lib, x).add_(1).sum().backward(), "inplace"),
        (lambda lib, x: double_in_place(lib)(x), "leaf"),
        (lambda lib, x: function(lib, lambda ctx, x: x, None).apply(x * 1).add_(1), "custom"),
        (
            lambda lib, x: function(lib, lambda ctx, x: ctx.save_for_backward(1), None).apply(x),
            "int",
        ),
        (twice, "once_differentiable"),
        (second_pass, "second time"),
    ],
)
def test_refused(program, match):
    same_error(lambda lib, x: program(lib, x.requires_grad_()), sample(3), match=match)


def test_a_subclass_may_have_private_helpers_of_any_plain_name():
    class Double(mt.autograd.Function):
        _forward = _derivative = staticmethod(lambda x: 2 * x)

        @staticmethod
        def forward(ctx, x):
            return Double._forward(x)

        @staticmethod
        def backward(ctx, grad):
            return Double._derivative(grad)

    x = mt.tensor(3.0, requires_grad=True)
    y = Double.apply(x)
    assert (y.item(), mt.autograd.grad(y, x)[0].item()) == (6, 2)
