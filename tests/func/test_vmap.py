"""What ``vmap`` does beyond single ops: nesting, writes, draws, and examples that part ways."""

import pytest
from oracle import same, same_error, same_with_gradients, sample

import minitorch_plus as torch
from minitorch_plus import nn
from minitorch_plus.func import functional_call, grad, jacfwd, jacrev, jvp, stack_module_state, vmap
from minitorch_plus.utils.checkpoint import checkpoint


def numbers(*shape, seed=0):
    return torch.randn(shape, dtype=torch.float64, generator=torch.Generator().manual_seed(seed))


def loop(function):
    return lambda *batches: torch.stack([function(*row) for row in zip(*batches, strict=True)])


def counted(function):
    def call(*args):
        call.count += 1
        return function(*args)

    call.count = 0
    return call


def fills_a_buffer(x):
    buffer = torch.zeros(2, 3, dtype=x.dtype)
    row, unrelated = buffer[1], buffer.detach()
    buffer[0] = x.sin()
    row += x * x
    return buffer * unrelated.sum() + row


def writes_in_place(x):
    y = x.exp()[None].repeat(2, 1)
    y[0, 1:].mul_(x[:2])
    y[y < 1] = 0.5
    return y.t_().contiguous().view(-1)


def branches(x):
    y = fills_a_buffer(x).tanh()
    return y * 2 if x.sum() > 0 else y.cos()


def iterates(x):
    while x.abs().max() > 0.3:
        x = x * x.sigmoid()
    return x


def hooked(x):
    y = x * 2
    if y.requires_grad:
        y.register_hook(lambda g: -g)
    return y.sin()


TOGETHER = {
    "buffer": fills_a_buffer,
    "in place": writes_in_place,
    "agreeing branch": lambda x: x.sin() if x.isfinite().all() else x,
    "equal counts": lambda x: x[x >= x.median()].sort().values,
    "out=": lambda x: torch.add(x.detach(), 1, out=torch.empty(0, dtype=x.dtype)) * x,
    "overlapping views": lambda x: x.unfold(0, 2, 1) * x.as_strided((2, 2), (1, 0)),
    "complex parts": lambda x: torch.view_as_real((x * 1j + 1).exp().conj().clone()),
    "inner gradient": grad(lambda x: (x[1:] * x[:-1]).sin().sum() + x[0] ** 3),
    "inner jacobians": lambda x: jacrev(fills_a_buffer)(x) + jacfwd(fills_a_buffer)(x),
    "inner vmap": lambda x: vmap(lambda a: fills_a_buffer(a * x))(x),
}
IN_TURNS = {
    "branch": branches,
    "while": iterates,
    "item": lambda x: x * round(x[0].item()),
    "numpy": lambda x: x * torch.from_numpy(x.detach().numpy().round()),
    "mask": lambda x: x[x > 0].sum(),
    "sparse": lambda x: x.to_sparse().to_dense() * x,
    "inner gradient": grad(lambda x: branches(x).square().sum()),
    "inner tangent": lambda x: jvp(branches, (x,), (x.cos(),))[1],
    "inner vmap": lambda x: vmap(lambda a: branches(a * x))(x),
}


@pytest.mark.parametrize(
    "function", [*TOGETHER.values(), *IN_TURNS.values()], ids=[*TOGETHER, *IN_TURNS]
)
def test_values_and_derivatives_are_those_of_the_loop(function):
    x, t = numbers(2, 4, 3), numbers(2, 4, 3, seed=1)
    found = []
    for over in (vmap, loop):
        twice = over(over(function))
        slope = grad(lambda x, twice=twice: twice(x).sin().sum())
        found.append([over(function)(x[0]), twice(x), slope(x)])
        if function is not IN_TURNS["sparse"]:
            found[-1] += [jvp(twice, (x,), (t,))[1], jvp(slope, (x,), (t,))[1]]
    torch.testing.assert_close(*found)


@pytest.mark.parametrize("function", TOGETHER.values(), ids=list(TOGETHER))
def test_the_function_runs_once(function):
    function = counted(function)
    vmap(function)(numbers(4, 3).requires_grad_())
    assert function.count == 1


@pytest.mark.parametrize("function", IN_TURNS.values(), ids=list(IN_TURNS))
def test_examples_that_part_ways_run_once_each(function):
    function = counted(function)
    vmap(function)(numbers(4, 3))
    assert function.count == 4


def test_a_write_before_a_branch_happens_once_to_each_example():
    x = torch.tensor([[-3.0], [2.0], [-5.0]])
    found = vmap(lambda x: x * 2 if x.add_(1) > 0 else -x)(x)
    assert (found.tolist(), x.tolist()) == ([[2], [6], [4]], [[-2], [3], [-4]])


@pytest.mark.parametrize(
    "function", [hooked, lambda x: checkpoint(torch.sin, x.exp(), use_reentrant=False)]
)
def test_hooks_and_checkpoints_inside_take_part_in_a_backward_pass_outside(function):
    x = numbers(4, 3).requires_grad_()
    torch.testing.assert_close(
        *[torch.autograd.grad(f(function)(x).sum(), x) for f in (vmap, loop)]
    )


def test_a_write_through_a_detached_alias_leaves_the_history_alone():
    def total(w):
        def function(x):
            y = w * 2
            y.detach().add_(x)
            return y * x

        return vmap(function)(torch.tensor([1.0, 3.0])).sum()

    one = torch.tensor(1.0)
    assert [total(one), grad(total)(one), jvp(total, (one,), (one,))[1]] == [18, 8, 8]


def test_backward_inside_adds_up_over_the_examples():
    w, x = torch.ones(3, requires_grad=True), torch.arange(6.0).view(2, 3)

    def step(x):
        (x * w).sum().backward()
        return x

    vmap(step)(x)
    assert w.grad.tolist() == [3, 5, 7]


def test_a_gradient_inside_follows_an_argument_out():
    w = torch.tensor(2.0, requires_grad=True)
    batch = torch.tensor([1.0, 3.0]) * w
    found = vmap(lambda x: torch.autograd.grad(x * w, w, retain_graph=True)[0])(batch)
    assert found.tolist() == [4, 12]


@pytest.mark.parametrize(
    "bad",
    [
        lambda lib, x: lib.vmap(lambda a, b: b.add_(a), (0, None))(x, x[0].clone()),
        lambda lib, x: lib.vmap(lib.nn.BatchNorm1d(3).double())(x[None].expand(2, 2, 3)),
        lambda lib, x: lib.vmap(lambda a, b: b.normal_(), (0, None), 0, "different")(x, x[0] + 1),
        lambda lib, x: lib.func.jacfwd(lib.nn.Dropout())(x),
    ],
)
def test_unbatched_state_is_not_updated(bad):
    same_error(bad, sample(2, 3))


def test_an_escaped_tensor_says_so():
    kept = []
    vmap(lambda x: kept.append(x * 2) or x)(torch.ones(2, 3))
    for use in (torch.sum, torch.Tensor.tolist, lambda x: x[0].item(), lambda x: x.softmax(0) + 1):
        with pytest.raises(RuntimeError, match="escaped"):
            use(kept[0])


@pytest.mark.parametrize("training", [True, False])
def test_an_ensemble_trains_as_its_members_do(training):
    torch.manual_seed(0)
    nets = [
        nn.Sequential(nn.Conv2d(2, 4, 3), nn.BatchNorm2d(4), nn.Flatten(), nn.Linear(16, 2))
        for _ in range(3)
    ]
    nets = [net.double().train(training) for net in nets]
    weights, buffers = stack_module_state(nets)
    x = numbers(5, 2, 4, 4)
    member = counted(lambda *state: functional_call(nets[0], state, x))
    found, expected = vmap(member)(weights, buffers), torch.stack([net(x) for net in nets])
    (found.square().sum() + expected.square().sum()).backward()
    torch.testing.assert_close((found, buffers), (expected, stack_module_state(nets)[1]))
    for name, stacked in weights.items():
        slopes = [net.get_parameter(name).grad for net in nets]
        torch.testing.assert_close(stacked.grad, torch.stack(slopes))
    assert member.count == 1


def test_batch_norm_without_statistics_can_be_mapped():
    def program(lib, x):
        return lib.vmap(lib.func.replace_all_batch_norm_modules_(lib.nn.BatchNorm1d(3).double()))(x)

    same_with_gradients(program, sample(2, 4, 3))


@pytest.mark.parametrize("in_dim, out_dim, chunk", [(1, 0, None), (-1, 1, 2), (0, -1, 1)])
def test_dimensions_and_chunks(in_dim, out_dim, chunk):
    def program(lib, x):
        return lib.vmap(lambda a: (a * 2).T @ a, in_dim, out_dim, chunk_size=chunk)(x)

    same_with_gradients(program, sample(3, 4, 5))


def test_an_empty_batch():
    same(lambda lib, x: lib.vmap(lambda a: (a @ a).sum(0).relu())(x[:0]), sample(2, 3, 3))


@pytest.mark.parametrize("randomness", ["same", "different"])
def test_draws_are_pytorchs(randomness):
    def program(lib, x):
        lib.manual_seed(0)
        noisy = lambda a: a + lib.rand(3, dtype=a.dtype) + lib.randperm(3)  # noqa: E731
        return lib.vmap(noisy, randomness=randomness)(x)

    same(program, sample(4, 3))


def test_chunks_share_their_draws():
    found = vmap(nn.Dropout(), randomness="same", chunk_size=2)(torch.ones(5, 50))
    assert 0 < found[0].count_nonzero() < 50 and found.equal(found[0].expand(5, 50))


def test_a_batched_gradient_takes_one_backward_pass_and_frees_the_graph():
    x, seeds = numbers(3).requires_grad_(), numbers(4, 3, seed=1)
    y, hook = x.exp(), counted(lambda g: g)
    y.register_hook(hook)
    (found,) = torch.autograd.grad(y, x, seeds, is_grads_batched=True)
    torch.testing.assert_close((found, hook.count), (seeds * y, 1))
    with pytest.raises(RuntimeError, match="second time"):
        y.sum().backward()


@pytest.mark.parametrize("strategy", ["reverse-mode", "forward-mode"])
def test_vectorized_jacobians_and_hessians(strategy):
    def program(lib, x, w):
        functional = lib.autograd.functional
        return (
            functional.jacobian(
                lambda a, b: (a @ b, b.sin()), (x, w), False, False, True, strategy
            ),
            functional.hessian(
                lambda a, b: (a @ b).exp().sum(), (x, w), False, False, True, strategy
            ),
        )

    same(program, sample(2, 3), sample(3))
