"""Gradients and layouts, where the engine's own shortcuts must not show."""

import threading

import numpy as np
import pytest
import torch
from oracle import same, sample

import minitorch_plus as mt
from minitorch_plus._dispatch import memory


@pytest.mark.parametrize(
    "reduce",
    [lambda x: x.mean(1), lambda x: x.sum(1) / 4, lambda x: x.nanmean(1), lambda x: x.t().mean(0)],
)
def test_each_element_of_a_gradient_has_its_own_memory(reduce):
    def zero_one(grad):
        grad.view(-1)[0] = 0
        return grad

    class Zeroing(mt.autograd.Function):
        forward = staticmethod(lambda ctx, x: x * 1)
        backward = staticmethod(lambda ctx, grad: zero_one(grad.contiguous()))

    x, wanted = mt.ones(2, 4, requires_grad=True), [[0, 0.25, 0.25, 0.25], [0.25] * 4]
    assert zero_one(*mt.autograd.grad(reduce(x).sum(), x)).tolist() == wanted
    hooked = x * 1
    hooked.register_hook(lambda grad: grad.__setitem__((0, 0), 0))
    for y in hooked, Zeroing.apply(x):
        assert mt.autograd.grad(reduce(y).sum(), x)[0].tolist() == wanted


def test_reading_the_gradient_of_a_non_leaf_warns():
    y = mt.ones(2, requires_grad=True) * 2
    with pytest.warns(UserWarning, match="not a leaf"):
        assert y.grad is None


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    ("layer", "shape"),
    [
        *[(f"Linear(3, 3, {b})", s) for b in (True, False) for s in ((3, 3), (2, 4, 3), (3,))],
        ("Conv2d(3, 2, 1)", (2, 3, 2, 2)),
        ("BatchNorm1d(3).eval()", (2, 3)),
    ],
)
def test_the_older_backward_hook_gets_pytorchs_gradients(layer, shape):
    def program(lib, x):
        def hook(module, into, out):
            seen.append([g if g is None else g.clone() for g in into])
            return tuple(g if g is None else g * (n + 2) for n, g in enumerate(into))

        lib.manual_seed(0)
        net, seen = eval(layer, vars(lib.nn)), []
        net.register_backward_hook(hook)
        net(x.requires_grad_()).square().sum().backward()
        return seen, x.grad, [p.grad for p in net.parameters()]

    same(program, sample(*shape, dtype=np.float32))


PICTURES = [
    "x.permute(2, 0, 1)[None]", "x.permute(2, 0, 1).unsqueeze(0)", "x[None].permute(0, 3, 1, 2)",
    "x.permute(2, 0, 1)[None].double().float() / 255", "x.permute(2, 0, 1)[None].flip(3)",
    "(x.permute(2, 0, 1)[None] - x[0, 0, :, None, None]).clone()", "x[None, :1]",
    "x.permute(2, 0, 1)[None].relu()", "x[None].expand(2, -1, -1, -1)[:, :1]",
    "x[:, :, :, None].permute(0, 3, 1, 2)",
]  # fmt: skip


@pytest.mark.parametrize("source", PICTURES)
def test_a_convolution_is_row_major_just_where_pytorchs_is(source):
    def program(lib, x):
        images = eval(source)
        return lib.conv2d(images, lib.ones(8, images.shape[1], 2, 2)).is_contiguous()

    same(program, sample(9, 9, 3, dtype=np.float32))


def test_a_read_that_ends_a_hidden_layout_does_not_undo_a_write(monkeypatch):
    features, copy = mt.conv2d(mt.ones(2, 3, 6, 6), mt.ones(8, 3, 3, 3)), memory.contiguous
    writer = threading.Thread(target=features.zero_)

    def interrupted(array):
        result = copy(array)
        writer.start()
        writer.join(0.1)
        return result

    monkeypatch.setattr(memory, "contiguous", interrupted)
    features[0]
    writer.join()
    assert not features.any()


@pytest.mark.parametrize("lib", [mt, torch])
def test_storages_and_sparse_values_are_shared(lib):
    source = lib.arange(2.0)
    seen = lib.asarray(source.untyped_storage(), dtype=lib.int32)
    sparse = lib.sparse_coo_tensor([[0, 2]], source, (3,), check_invariants=True)
    source += 1
    assert seen.view(lib.float32).tolist() == [1, 2] and sparse.to_dense().tolist() == [1, 0, 2]
    sparse.neg_()
    assert source.tolist() == [-1, -2]
    assert lib.from_dlpack(source.__dlpack__(stream=-1)).tolist() == [-1, -2]
