import contextlib
import gc
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest
from oracle import same, same_error, sample

import minitorch_plus as torch
from minitorch_plus._transforms import backward_pass


def hooks_in_order(lib, x):
    seen = []
    y = x * x
    y.register_hook(lambda grad: seen.append("first") or grad * 2)
    y.register_hook(lambda grad: seen.append("removed")).remove()
    y.register_hook(lambda grad: seen.append(grad.clone()))
    y.retain_grad()
    y.grad_fn.register_prehook(lambda grads: seen.append("before") or (grads[0] + 1,))
    y.grad_fn.register_hook(lambda inputs, outputs: (inputs[0], inputs[1] * 5))
    x.register_hook(lambda grad: seen.append("leaf") or -grad)
    x.register_post_accumulate_grad_hook(lambda leaf: seen.append(leaf.grad.clone()))
    (y + y).sum().backward()
    return seen, y.grad, x.grad


def hook_stays_with_the_old_value(lib, x):
    y, seen = x * 1, []
    y.register_hook(seen.append)
    y.retain_grad()
    y.mul_(3).sum().backward()
    return seen, y.grad


def hook_keeps_a_gradient_that_is_later_added_to(lib, x):
    seen = []
    x.register_hook(seen.append)
    for _ in range(2):
        (x[0] + x[1] + x.sum()).backward()
    return seen, x.grad


def only_some_inputs(lib, x):
    w = x.detach().clone().requires_grad_()
    middle = x * w
    middle.exp().sum().backward(inputs=[middle, w])
    return x.grad, w.grad, middle.grad


def unused_and_repeated_inputs(lib, x):
    y, unused = x.sin(), x * 2
    ends = [y.sum(), (y * y).sum()]
    return lib.autograd.grad(ends, [x, y, x, unused], allow_unused=True), x.grad


def batched(lib, x):
    return lib.autograd.grad(x.sin(), x, lib.eye(3, dtype=x.dtype), is_grads_batched=True)


def backward_inside_a_hook(lib, x):
    def hook(grad):
        with lib.enable_grad():
            (x * x * grad).sum().backward()

    y = x.exp()
    y.register_hook(hook)
    (y * 3).sum().backward()
    return x.grad


def recorded_accumulation(lib, x):
    for _ in range(2):
        x.pow(3).sum().backward(create_graph=True)
    return lib.autograd.grad(x.grad.sum(), x)


def seed_is_not_adopted(lib, x):
    seed = lib.ones_like(x)
    for _ in range(2):
        (x + 0).backward(seed)
    return seed, x.grad


def data_replaced_by_another_shape(lib, x):
    x.sum().backward()
    x.grad, x.data = None, lib.ones(2, 2)
    (x * x).sum().backward()
    return x.grad


def inference(lib, x):
    with lib.inference_mode():
        with lib.enable_grad():
            inside = (x * 2).requires_grad, lib.is_inference_mode_enabled()
        with lib.inference_mode(False):
            resumed = (x * 2).requires_grad
    decorated = lib.inference_mode(lambda: x * 2)(), lib.inference_mode()(lambda: x * 2)()
    return inside, resumed, [y.requires_grad for y in decorated], lib.is_grad_enabled()


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(
    "program",
    [
        hooks_in_order,
        hook_stays_with_the_old_value,
        hook_keeps_a_gradient_that_is_later_added_to,
        only_some_inputs,
        unused_and_repeated_inputs,
        batched,
        backward_inside_a_hook,
        recorded_accumulation,
        seed_is_not_adopted,
        data_replaced_by_another_shape,
        inference,
    ],
)
def test_agrees_with_pytorch(program):
    same(lambda lib, x: program(lib, x.requires_grad_()), sample(3))


@pytest.mark.parametrize(
    "program",
    [
        lambda lib, x: x.backward(),
        lambda lib, x: x.backward(x[:2]),
        lambda lib, x: x.detach().sum().backward(),
        lambda lib, x: lib.autograd.grad(x.sum(), x * 2),
        lambda lib, x: (x.register_hook(lambda grad: grad[:1]), x.sum().backward()),
        lambda lib, x: x.long().requires_grad_(),
        lambda lib, x: (x * 2).requires_grad_(False),
    ],
)
def test_refused_as_in_pytorch(program):
    same_error(lambda lib, x: program(lib, x.requires_grad_()), sample(3))


def test_a_failed_pass_leaves_grad_mode_as_it_was():
    x = torch.ones(1, requires_grad=True)
    x.register_hook(lambda grad: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        x.backward()
    assert (x * 2).requires_grad


def test_threads_share_a_graph_and_lose_no_gradient():
    x = torch.ones(1000, requires_grad=True)
    shared = x * x

    def work(_):
        for _ in range(50):
            (shared * 3).sum().backward(retain_graph=True)

    with ThreadPoolExecutor(4) as pool, torch.no_grad():  # which holds for this thread alone
        list(pool.map(work, range(4)))
    assert x.grad.tolist() == [1200] * 1000


def test_a_graph_100000_deep_is_walked_and_freed_without_recursion():
    x = torch.tensor(1.0, requires_grad=True)
    y = x
    for _ in range(100_000):
        y = y * x
    y.backward(retain_graph=True)
    first = weakref.ref(y.grad_fn)
    del y
    assert (x.grad, first()) == (100_001, None)


class Square(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x):
        y = x * x
        ctx.save_for_backward(x, y)
        return y

    @staticmethod
    def backward(ctx, grad):
        x, y = ctx.saved_tensors
        return grad * 2 * y / x


def written_through_a_view(x):
    y = x.clone()
    y[0].tanh_()
    return y


def retained(x):
    y = x.exp()
    y.retain_grad()
    return y


@pytest.mark.parametrize(
    "function",
    [
        torch.exp,
        lambda x: x.max(0).values,
        lambda x: torch.autograd.grad(x.tanh().sum(), x, create_graph=True)[0],
        lambda x: torch.utils.checkpoint.checkpoint(torch.exp, x, use_reentrant=False),
        Square.apply,
        written_through_a_view,
        retained,
    ],
)
@pytest.mark.parametrize("run_backward", [False, True])
def test_a_graph_is_freed_without_the_cycle_collector(function, run_backward):
    gc.disable()
    try:
        x = torch.ones(3, requires_grad=True)
        y = function(x)
        if run_backward:
            y.sum().backward()
        references = [weakref.ref(part) for part in (x, y, y.grad_fn)]
        del x, y
        assert [reference() for reference in references] == [None] * 3
    finally:
        gc.enable()


def test_saved_tensors_are_freed_by_backward():
    middle = torch.ones(2, requires_grad=True) * 2
    loss, reference = middle.sin().sum(), weakref.ref(middle)
    del middle
    assert reference() is not None
    loss.backward()
    assert reference() is None


@pytest.mark.parametrize("context", [contextlib.nullcontext, torch.profiler.profile])
def test_gradients_of_slices_share_one_buffer(monkeypatch, context):
    buffers, dense = [], backward_pass.dense
    monkeypatch.setattr(backward_pass, "dense", lambda *args: buffers.append(1) or dense(*args))
    x = torch.ones(50, 2, requires_grad=True)
    with context():
        sum(x[t] * t + x[t : t + 1, :] + x[[t]] for t in range(50)).sum().backward()
    assert len(buffers) == 1
    assert x.grad[:, 0].tolist() == list(range(2, 52))


def normalised_twice(lib, x):
    """Each step here may overwrite its gradient, unless someone else can see that."""
    functional = lib.nn.functional
    steps = [functional.batch_norm(x, None, None, training=True)]
    for step in (lib.tanh, lambda y: functional.group_norm(y, 2), functional.relu6, lib.sigmoid):
        steps.append(step(steps[-1]))
    return steps


def seed_is_kept(lib, x):
    seed = x.detach().cos()
    normalised_twice(lib, x)[-1].backward(seed)
    return seed, x.grad


def hooks_keep_what_they_saw(lib, x):
    steps, seen = normalised_twice(lib, x), []
    steps[0].register_hook(seen.append)
    steps[1].retain_grad()
    steps[3].grad_fn.register_hook(lambda inputs, outputs: seen.extend((inputs[0], outputs[0])))
    steps[-1].square().sum().backward()
    return seen, steps[1].grad, x.grad


def inner_gradients_are_returned(lib, x):
    steps = normalised_twice(lib, x)
    return lib.autograd.grad(steps[-1].square().sum(), [x, *steps])


def a_sum_shares_its_gradient(lib, x):
    steps = normalised_twice(lib, x)
    loss = (steps[1] + steps[2] + steps[3]).tanh().square().sum()
    loss.backward(retain_graph=True)
    loss.backward()
    return x.grad


@pytest.mark.parametrize("shape", [(4, 6, 23, 21), (1200, 8, 2)])
@pytest.mark.parametrize(
    "program",
    [
        seed_is_kept,
        hooks_keep_what_they_saw,
        inner_gradients_are_returned,
        a_sum_shares_its_gradient,
    ],
)
def test_a_gradient_that_can_be_seen_is_never_overwritten(program, shape):
    x = sample(*shape, dtype="float32")
    same(lambda lib, x: program(lib, x.requires_grad_()), x, tolerance=2e-4)


@pytest.mark.parametrize("shape", [(), (3,), (2, 600)])
@pytest.mark.parametrize("uses", [2, 16, 17, 50])
def test_all_the_terms_of_a_much_used_tensor_are_added(shape, uses):
    leaf = torch.ones(shape, requires_grad=True)
    shared = leaf * 2
    sum((shared * n + leaf)[...].sum() for n in range(uses)).backward()
    assert torch.equal(leaf.grad, torch.full(shape, float(uses * (uses - 1) + uses)))
