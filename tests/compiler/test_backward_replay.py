"""From its third time on, a compiled backward pass runs from a script."""

import copy
import gc
import threading
import weakref

import pytest
from database_samples import OPS, calls, mapped, ours, resolve, tensors_in

import minitorch_plus as torch
from minitorch_plus import nn
from minitorch_plus._compiler import graph_key, region, replays
from minitorch_plus._dispatch import OpNode

F = nn.functional


@pytest.fixture
def walked(monkeypatch):
    """It gets the name of each node whose derivative runs in Python."""
    names, propagate = [], OpNode._propagate
    monkeypatch.setattr(OpNode, "_propagate", lambda *a: names.append(a[0].name()) or propagate(*a))
    torch.compiler.reset()
    return names


def gradients(function, *given):
    leaves = [x.detach().requires_grad_() if torch.is_tensor(x) else x for x in given]
    function(*leaves).backward()
    return [x.grad for x in leaves if torch.is_tensor(x)]


def agree(function, *given):
    expected = gradients(function, *given)
    found = torch.compile(gradients)(function, *given)
    torch.testing.assert_close(found, expected, equal_nan=True, check_stride=True)


def is_replayed(walked, function, *given):
    agree(function, *given)
    walked.clear()
    torch.compile(gradients)(function, *given)
    return not walked


def images():
    return nn.Sequential(
        nn.Conv2d(3, 16, 3, padding=1, padding_mode="reflect"), nn.GroupNorm(4, 16), nn.SiLU(),
        nn.Conv2d(16, 16, 3), nn.BatchNorm2d(16), nn.ReLU(True), nn.MaxPool2d(2), nn.Dropout(0.2),
        nn.Upsample(scale_factor=2, mode="bilinear"), nn.Flatten(), nn.Linear(16 * 14 * 14, 5),
    )  # fmt: skip


def tokens():
    layer = nn.TransformerEncoderLayer(16, 2, 32, batch_first=True)
    return nn.Sequential(nn.Embedding(50, 16), layer, nn.Flatten(), nn.Linear(16 * 9, 5))


@pytest.mark.parametrize("keeps_gradients", [False, True])
@pytest.mark.parametrize("build", [images, tokens])
def test_training_follows_new_batches_and_weights(walked, build, keeps_gradients):
    def train(model, optimizer, seed):
        torch.manual_seed(seed)
        x = torch.randn(4, 3, 16, 16) if build is images else torch.randint(50, (4, 9))
        optimizer.zero_grad(set_to_none=not keeps_gradients)
        F.cross_entropy(model(x), torch.randint(5, (4,))).backward()
        optimizer.step()

    models = [model := build(), copy.deepcopy(model)]
    for model, step in zip(models, (train, torch.compile(train)), strict=True):
        optimizer = torch.optim.SGD(model.parameters(), lr=0.001)
        for seed in range(5):
            walked.clear()
            step(model, optimizer, seed)
    assert not walked
    for eager, compiled in zip(*(model.parameters() for model in models), strict=True):
        torch.testing.assert_close(compiled.grad, eager.grad, rtol=1e-3, atol=1e-4)


def test_a_batch_may_be_any_slice_of_the_data(walked):
    data, weight = torch.randn(64, 8), torch.randn(8, 3)
    replayed = [
        is_replayed(walked, lambda w, at=at: (data[at : at + 4] @ w).tanh().sum(), weight)
        for at in (0, 4, 20, 60)
    ]
    assert replayed == [False, True, True, True]


def test_what_tells_two_graphs_apart(walked):
    a, b, row = torch.randn(6, 6), torch.randn(6, 6), torch.randn(64)
    variants = [
        lambda x, y: (x * 2.0).sin() * y,
        lambda x, y: (x * 3.0).sin() * y,
        lambda x, y: (x * 0.0).sin() * y,
        lambda x, y: (x * -0.0).sin() * y,
        lambda x, y: (y * 2.0).sin() * x,
        lambda x, y: (x * 2.0).sin() * x,
        lambda x, y: (x * 2.0).sin() * y.detach(),
        lambda x, y: (x * 2.0).sin() * x.detach(),
        lambda x, y: (x * 2.0).sin() * y.T,
        lambda x, y: x[1].sin() * y[2],
        lambda x, y: x[2].sin() * y[2],
        *[
            lambda x, y, at=at: torch.outer(x[0], row[:6]) @ y + torch.mv(y, row[at : at + 6])
            for at in (0, 2, 3, 30)
        ],
    ]
    for variant in variants:
        for _ in range(3):
            agree(lambda x, y, variant=variant: variant(x, y).sum(), a.normal_(), b.normal_())
    for zero in (0.0, 0.0, 0.0, -0.0):
        (grad,) = torch.compile(gradients)(lambda x, zero=zero: (x * zero).sum(), a)
        assert torch.equal(grad.signbit(), torch.full((6, 6), zero).signbit())


def test_a_derivative_that_looks_at_values_is_never_replayed(walked):
    for values in ([1.0, 2, 3], [2.0, 3, 4], [3.0, 4, 5], [0.0, 2, 3], [0.0, 0, 3]):
        agree(lambda x: x.prod() + x.cumprod(0).sum() + x[x > 2].sum(), torch.tensor(values))


def test_a_kernel_may_change_its_algorithm_with_the_values(walked):
    x, weight = torch.randn(4, 16, 12, 12), torch.randn(16, 16, 3, 3) / 12
    for turn in range(5):
        weight[..., 0] *= turn != 3
        agree(lambda x, w: F.conv2d(x.sin(), w, padding=1).tanh().mean(), x, weight)


def test_hooks_and_custom_functions_run_every_time(walked):
    seen = []

    class Noted(torch.autograd.Function):
        forward = staticmethod(lambda ctx, x: x.clone())
        backward = staticmethod(lambda ctx, grad: seen.append("function") or grad)

    def hooked(x):
        (y := x * 2).register_hook(lambda grad: seen.append("hook"))
        return y.sum()

    def leaf(x):
        x.register_post_accumulate_grad_hook(lambda x: seen.append("leaf"))
        return (x * 2).sum()

    def unpacked(x):
        with torch.autograd.graph.saved_tensors_hooks(lambda x: x, lambda x: seen.append(0) or x):
            return x.sin().sum()

    for _ in range(4):
        for function in (lambda x: (x * 2).sum(), hooked, leaf, unpacked):
            torch.compile(gradients)(function, torch.ones(3))
        torch.compile(gradients)(lambda x: Noted.apply(x).sum(), torch.ones(3))
    assert seen == ["hook", "leaf", 0, "function"] * 4


def test_a_known_graph_still_raises_as_it_does_eagerly(walked):
    @torch.compile
    def step(overwrites, passes, retain=False):
        x = torch.ones(3, requires_grad=True)
        loss = (y := x * 2).sin().sum()
        y.detach().add_(0) if overwrites else None
        for _ in range(passes):
            loss.backward(retain_graph=retain)
        return x.grad

    for _ in range(3):
        once = step(False, 1)
    torch.testing.assert_close(step(False, 4, retain=True), 4 * once)
    with pytest.raises(RuntimeError, match="modified by an inplace operation"):
        step(True, 1)
    with pytest.raises(RuntimeError, match="a second time"):
        step(False, 2)


def test_gradients_are_new_memory_and_the_seed_is_left_alone(walked):
    found, seed = [], torch.ones(2000)
    for _ in range(4):
        x, y = (torch.zeros(2000, requires_grad=True) for _ in range(2))
        torch.compile(lambda x=x, y=y: (x + y).backward(seed))()
        found += x.grad, y.grad
    for number, grad in enumerate(found):
        grad += number
    assert [x.unique().tolist() for x in (*found, seed)] == [[n + 1] for n in (*range(8), 0)]


def test_a_script_keeps_no_tensor_alive(walked):
    for _ in range(4):
        x = torch.randn(200, 200)
        (grad,) = torch.compile(gradients)(lambda x: (x @ x).cumsum(0).sin().sum(), x)
        watches = weakref.ref(x._data), weakref.ref(grad._data)
        del x, grad
        gc.collect()
        assert [watch() for watch in watches] == [None, None]


def test_much_to_add_to_old_gradients_is_added_on_the_way(walked, monkeypatch):
    monkeypatch.setattr(graph_key, "MOST_TO_ADD", 100)
    x = torch.zeros(50, requires_grad=True)
    for _ in range(5):
        walked.clear()
        torch.compile(lambda: x.exp().sum().backward())()
    assert walked and x.grad.tolist() == [5] * 50


def test_ever_new_graphs_are_forgotten(walked, monkeypatch):
    monkeypatch.setattr(replays, "MOST_REMEMBERED", 200)
    for number in range(120):
        agree(lambda x, k=number // 2 + 2.0: (x * k).sum(), torch.ones(3))
    assert 0 < len(region.idle[0].replays._seen) < 20


def test_a_script_is_dropped_if_another_thread_ran_part_of_it(walked, monkeypatch):
    propagate = OpNode._propagate

    def interrupted(node, grads):
        found = propagate(node, grads)
        if recorder := torch._core.state.recorder:
            (thread := threading.Thread(target=recorder.flush)).start()
            thread.join()
        return found

    monkeypatch.setattr(OpNode, "_propagate", interrupted)
    for _ in range(4):
        assert not is_replayed(walked, lambda x: x[:2].sum() + x.sin().sum(), torch.randn(2000))


def scaled_gradients(function, call, factor):
    def convert(value):
        value = ours(value)
        inexact = torch.is_tensor(value) and (value.is_floating_point() or value.is_complex())
        return (value * factor).requires_grad_() if inexact else value

    torch.manual_seed(round(10 * factor))
    args, kwargs = given = mapped(convert, call)
    live = [y for y in tensors_in(function(*args, **kwargs)) if y.requires_grad and not y.is_sparse]
    if live:
        torch.autograd.backward(live, [torch.rand_like(y) for y in live])
    return [x.grad for x in tensors_in(given) if x.is_leaf and x.requires_grad]


@pytest.mark.sweep
@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", [name for name, op in OPS.items() if op.supports_autograd])
def test_the_derivative_of_every_op_follows_new_values(name):
    function = resolve(torch, OPS[name].name)
    for call in calls(OPS[name], dtypes=("float64", "complex128")):
        try:
            expected = [scaled_gradients(function, call, factor) for factor in (1, 0.7)][1]
        except Exception:  # eager code refuses it too, which is for the conformance suite
            continue
        for factor in (1, 1, 0.7):
            found = torch.compile(scaled_gradients)(function, call, factor)
        torch.testing.assert_close(found, expected, equal_nan=True)


def test_an_overriding_subclass_is_no_hindrance(walked):
    class Loud(torch.Tensor):
        pass

    def f(x):
        return (x.as_subclass(Loud).tanh() * x).sum()

    assert [is_replayed(walked, f, torch.randn(5)) for _ in range(2)] == [False, True]
