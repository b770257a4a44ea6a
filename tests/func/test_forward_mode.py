"""Tangents through views, writes and nested transforms; and custom functions under transforms."""

import gc
import weakref

import pytest
from oracle import same, same_error, same_with_gradients, sample

import minitorch_plus as torch
from minitorch_plus.autograd import Function, forward_ad, gradcheck, gradgradcheck

X, T = sample(2, 3), sample(2, 3) + 0.5


def through_views(lib, x):
    buffer = lib.zeros(3, 3, dtype=x.dtype)
    column = buffer[:, 1]
    buffer[:2] = x
    column.mul_(x[0])
    total = x + 0
    total[0].exp_()
    return buffer, column, total, x


def without_grad(lib, x):
    with lib.no_grad():
        y = x.sin()
    return y * x.detach(), x.data + 1, x.argmax()


PROGRAMS = {
    "views": lambda lib, x, t: lib.func.jvp(lambda a: through_views(lib, a), (x,), (t,))[1],
    "no_grad": lambda lib, x, t: lib.func.jvp(lambda a: without_grad(lib, a)[:2], (x,), (t,))[1][1],
    "nested": lambda lib, x, t: lib.func.jvp(
        lambda a: a * lib.func.jvp(lambda b: (a * b).softmax(1), (a,), (t,))[1], (x,), (t,)
    ),
    "over reverse": lambda lib, x, t: lib.func.jvp(
        lib.func.grad(lambda a: a.exp().log_softmax(1).square().sum()), (x,), (t,)
    ),
    "by the tangent": lambda lib, x, t: lib.func.grad(
        lambda v: (
            lib.func.jvp(lib.func.grad(lambda a: a.exp().sum() ** 2), (x,), (v,))[1].square().sum()
        )
    )(t),
    "aux": lambda lib, x, t: lib.func.jacfwd(lambda a: (a.cumprod(1), a * t), has_aux=True)(x),
}


@pytest.mark.parametrize("program", PROGRAMS.values(), ids=list(PROGRAMS))
def test_tangents_and_their_gradients_are_pytorchs(program):
    same(program, X, T)
    if program is not PROGRAMS["no_grad"]:
        same_with_gradients(program, X, T, order=1)


def test_dual_tensors():
    def program(lib, x, t):
        duals = lib.autograd.forward_ad
        with duals.dual_level():
            dual = duals.make_dual(x, t)
            results = [tuple(duals.unpack_dual(y)) for y in without_grad(lib, dual)]
            assert duals.unpack_dual(dual).tangent is t
        return results, tuple(duals.unpack_dual(dual))

    same(program, X, T)


def test_tangents_are_freed_with_their_level_or_their_tensor():
    gc.disable()
    try:
        with forward_ad.dual_level():
            kept = forward_ad.make_dual(torch.ones(2), torch.ones(2)).exp()
            first, second = (
                weakref.ref(forward_ad.unpack_dual(y).tangent) for y in (kept, kept * 2)
            )
            assert first() is not None and second() is None
        assert first() is None
    finally:
        gc.enable()


def dual_of(lib, x, t):
    with lib.autograd.forward_ad.dual_level():
        return lib.autograd.forward_ad.make_dual(x, t)


def twice(lib, x):
    with lib.autograd.forward_ad.dual_level():
        dual_of(lib, x, x)


@pytest.mark.parametrize(
    "bad",
    [
        twice,
        lambda lib, x: lib.autograd.forward_ad.make_dual(x, x),
        lambda lib, x: dual_of(lib, x, x[0]),
        lambda lib, x: dual_of(lib, x.long(), x),
        lambda lib, x: lib.func.jvp(lambda a: x * 2, (x,), (x,), strict=True),
        lambda lib, x: lib.func.jvp(lambda a: lib.special.zeta(a, 2), (x,), (x,)),
        lambda lib, x: lib.func.jvp(lambda a: lib.linspace(a[0, 0], 1, 3), (x,), (x,)),
        lambda lib, x: lib.func.jvp(cube(lib, "jvp").apply, (x,), (x,)),
    ],
)
def test_misuse_and_missing_rules_raise(bad):
    same_error(bad, X)


def test_linearize_runs_the_function_once():
    calls, (x, t) = [], map(torch.tensor, (X, T))

    def function(a, b):
        calls.append(1)
        return {"y": through_views(torch, a * b["w"])[0]}

    value, slope = torch.func.linearize(function, x, {"w": t})
    found = [(value, slope(v, {"w": x})) for v in (t, x)]
    assert len(calls) == 1 and not found[0][1]["y"].requires_grad
    expected = [torch.func.jvp(function, (x, {"w": t}), (v, {"w": x})) for v in (t, x)]
    torch.testing.assert_close(found, expected)


def cube(lib, *without, rule=False):
    """``w * x ** 3``, whose derivatives are twice the true ones, to show that they are used."""

    class Cube(lib.autograd.Function):
        generate_vmap_rule = not rule and "generated" not in without

        @staticmethod
        def forward(x, w=2.0):
            return w * x**3

        @staticmethod
        def setup_context(ctx, inputs, output):
            saved = inputs[0], lib.as_tensor(inputs[1]), output
            ctx.save_for_backward(*saved)
            ctx.save_for_forward(*saved)

        @staticmethod
        def backward(ctx, grad):
            x, _, y = ctx.saved_tensors
            return grad * 6 * y / x, grad * 2 * x**3 if ctx.needs_input_grad[1] else None

    def jvp(ctx, of_x, of_w):
        x, _, y = ctx.saved_tensors
        return of_x * 6 * y / x + (0 if of_w is None else of_w * 2 * x**3)

    def vmap(info, in_dims, x, w):
        assert (in_dims[1], info.batch_size) == (None, x.shape[in_dims[0]])
        return Cube.apply(x.movedim(in_dims[0], 0), w), 0

    if "jvp" not in without:
        Cube.jvp = staticmethod(jvp)
    if rule:
        Cube.vmap = staticmethod(vmap)
    return Cube


COMPOSITIONS = {
    "vmap": lambda f, c: f.vmap(c, (0, None)),
    "vmap of grad": lambda f, c: f.vmap(f.grad(lambda x, w: c(x, w).sum(), (0, 1)), (0, None)),
    "vmap twice": lambda f, c: f.vmap(lambda x, w: f.vmap(c, (0, None))(x, w[0]), (0, None)),
    "jacfwd": lambda f, c: f.jacfwd(c, (0, 1)),
    "jacfwd of vmap": lambda f, c: f.jacfwd(f.vmap(c, (0, None)), (0, 1)),
    "jacfwd of jacrev": lambda f, c: f.jacfwd(f.jacrev(c)),
    "hessian of vmap": lambda f, c: f.jacrev(f.jacrev(f.vmap(c, (0, None)))),
}


@pytest.mark.parametrize("rule", [False, True])
@pytest.mark.parametrize("composition", COMPOSITIONS.values(), ids=list(COMPOSITIONS))
def test_a_custom_function_composes_with_transforms(composition, rule):
    same_with_gradients(
        lambda lib, x, w: composition(lib.func, cube(lib, rule=rule).apply)(x, w), X, T[0], order=1
    )


def test_a_function_that_has_no_rule_for_vmap_gives_what_a_loop_does():
    class Sine(Function):
        @staticmethod
        def forward(ctx, x):
            ctx.save_for_backward(x)
            return x.sin()

        @staticmethod
        def backward(ctx, grad):
            return torch.tensor((grad * ctx.saved_tensors[0].cos()).tolist(), dtype=grad.dtype)

    x = torch.tensor(X, requires_grad=True)
    outside = torch.autograd.grad(torch.vmap(Sine.apply)(x).sum(), x)[0]
    inside = torch.vmap(torch.func.grad(lambda a: Sine.apply(a).sum()))(x.detach())
    rows = torch.func.jacrev(Sine.apply)(x.detach()).sum((0, 1))
    torch.testing.assert_close([outside, inside, rows], [x.cos()] * 3)


def test_a_function_that_writes_in_place_updates_the_tangent_of_its_base():
    class Double(Function):
        generate_vmap_rule = True

        @staticmethod
        def forward(ctx, x):
            ctx.mark_dirty(x.mul_(2))
            return x

        backward = staticmethod(lambda ctx, grad: grad * 2)
        jvp = staticmethod(lambda ctx, tangent: tangent.mul_(2))

    def function(x):
        y = x.sin()
        Double.apply(y[1:])
        return y

    x = torch.tensor(X, requires_grad=True)
    for checked in (function, torch.vmap(function)):
        assert gradcheck(checked, x, check_forward_ad=True, check_batched_forward_grad=True)


def test_gradcheck_finds_a_wrong_tangent():
    class Square(Function):
        forward = staticmethod(lambda ctx, x: ctx.save_for_backward(x) or x * x)
        backward = staticmethod(lambda ctx, grad: 2 * grad * ctx.saved_tensors[0])
        jvp = staticmethod(lambda ctx, tangent: tangent)

    x = torch.tensor(X, requires_grad=True)
    assert gradcheck(Square.apply, x, check_batched_grad=True)
    with pytest.raises(RuntimeError, match="forward mode mismatch"):
        gradcheck(Square.apply, x, check_forward_ad=True)
    assert gradgradcheck(lambda x: (x * 1j).exp().abs() * x, x, check_fwd_over_rev=True)


def test_a_setting_is_refused_if_its_derivative_would_be_lost():
    def function(slope):
        return torch.nn.functional.leaky_relu(torch.tensor(-2.0), slope)

    slope = torch.tensor(0.25)
    assert function(slope) == -0.5
    for transform in (torch.func.grad, torch.func.jacfwd):
        with pytest.raises(TypeError, match="no gradient"):
            transform(function)(slope)
