"""Inference tensors, and the rules for them."""

import copy
import threading

import pytest
from oracle import same, same_error, sample

import minitorch_plus as mt

X = sample(2, 2)


def inferred(lib, x):
    with lib.inference_mode():
        return x.clone()


def test_new_tensors_and_their_views_are_inference_tensors():
    def program(lib, x):
        with lib.inference_mode():
            y = x * 2
            inside = [y, y[0], y.detach(), y.data, y.add_(1), lib.ones(2), y.to_sparse().values()]
            inside += [x[0], x.detach(), x.data, x.add_(1), x.contiguous(), copy.deepcopy(x)]
            with lib.inference_mode(False):
                inside.append(y + 1)
        outside = [y.t(), y.detach(), y.data, y.clone(), y + 1, y.t().reshape(4), copy.deepcopy(y)]
        views = [(view._is_view(), view._base is None) for view in (inside[1], y.t(), inside[7])]
        return [lib.is_inference(t) for t in inside + outside], views, x._version

    same(program, X)


def test_another_thread_makes_ordinary_tensors():
    made = []
    with mt.inference_mode():
        thread = threading.Thread(target=lambda: made.append(mt.ones(1)))
        thread.start()
        thread.join()
    assert not made[0].is_inference()


def saved_by_a_function(lib, y, w):
    class Keep(lib.autograd.Function):
        @staticmethod
        def forward(ctx, w, y):
            ctx.save_for_backward(y)
            return w + y

    Keep.apply(w, y)


def saved_by_a_hook(lib, y, w):
    with lib.autograd.graph.save_on_cpu():
        return y * w


def hidden_layout(lib, y, w):
    with lib.inference_mode():
        features = lib.nn.Conv2d(8, 16, 3)(lib.ones(2, 8, 6, 6))
    features.relu_()


@pytest.mark.parametrize(
    "bad",
    [
        saved_by_a_function, saved_by_a_hook, hidden_layout,
        lambda lib, y, w: y * w,
        lambda lib, y, w: lib.nn.functional.linear(y.t(), w),
        lambda lib, y, w: w.clone().mul_(y.detach()),
        lambda lib, y, w: y.add_(1),
        lambda lib, y, w: y.__setitem__(0, 1),
        lambda lib, y, w: lib.add(y, y, out=y),
        lambda lib, y, w: lib.no_grad()(y.zero_)(),
        lambda lib, y, w: y.t_(),
        lambda lib, y, w: y.resize_(9),
        lambda lib, y, w: y.requires_grad_(),
        lambda lib, y, w: lib.nn.Parameter(y),
        lambda lib, y, w: y._version,
    ],
)  # fmt: skip
def test_autograd_refuses_an_inference_tensor(bad):
    same_error(lambda lib, x: bad(lib, inferred(lib, x), x.requires_grad_()), X, match="nference")


def test_what_is_allowed_outside_the_mode():
    def program(lib, x):
        y, w = inferred(lib, x), x.requires_grad_()
        y.detach().add_(1)
        y.data.mul_(2)
        loss = (w + y).sin() + lib.cat([w, y])[1:3] + w * y.clone()
        loss.backward(y)
        return y, w.grad, w.grad.is_inference(), y.detach()._version

    same(program, X)


def test_a_layer_that_was_made_in_the_mode_runs_outside_it():
    with mt.inference_mode():
        layer, x = mt.nn.Linear(2, 2), mt.ones(2, 2)
        wanted = layer(x)
    assert layer.weight.is_inference() and mt.equal(layer(x), wanted)
    assert not layer.double().weight.is_inference()


def test_a_lazy_layer_that_first_ran_in_the_mode_can_be_trained():
    layer = mt.nn.Sequential(mt.nn.LazyLinear(2), mt.nn.LazyBatchNorm1d(), mt.nn.LazyLinear(1))
    x = mt.randn(4, 3)
    with mt.inference_mode():
        layer(x)
    layer(x).sum().backward()
    mt.optim.SGD(layer.parameters(), lr=1).step()
    assert layer[2].bias.grad.item() == 4


def test_transforms_take_inference_tensors():
    y, func = inferred(mt, mt.tensor([1.0, 2.0])), mt.func

    def cube(x):
        return (x * x * y).sum()

    assert (
        func.grad(cube)(y).tolist() == mt.autograd.functional.jacobian(cube, y).tolist() == [2, 8]
    )
    assert func.hessian(cube)(y).tolist() == [[2, 0], [0, 4]]
    assert func.jvp(lambda x: x.atan2(y), (y,), (y,))[1].tolist() == [0.5, 0.5]
    with mt.autograd.forward_ad.dual_level():
        dual = mt.autograd.forward_ad.make_dual(y, y)
        assert mt.autograd.forward_ad.unpack_dual(dual.cumprod(0)).tangent.tolist() == [1, 4]


def test_transforms_write_through_views_in_the_mode():
    class Double(mt.autograd.Function):
        generate_vmap_rule = True
        forward = staticmethod(lambda x: 2 * x)
        setup_context = staticmethod(lambda ctx, inputs, output: None)
        jvp = staticmethod(lambda ctx, tangent: 2 * tangent)

    calls = []

    def function(x):
        calls.append(None)
        out = mt.zeros(2)
        out[1] = Double.apply(x.mul_(3))
        return out

    with mt.inference_mode():
        assert mt.vmap(function)(mt.tensor([1.0, 2.0])).tolist() == [[0, 6], [0, 12]]
        assert len(calls) == 1
        assert mt.func.jvp(function, (mt.tensor(1.0),), (mt.tensor(2.0),))[1].tolist() == [0, 12]
