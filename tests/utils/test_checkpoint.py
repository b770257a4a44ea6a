import weakref

import pytest
import torch.utils.checkpoint  # noqa: F401
from oracle import same, same_error, same_with_gradients, sample

import minitorch_plus
from minitorch_plus.utils.checkpoint import CheckpointError, checkpoint

BOTH_KINDS = pytest.mark.parametrize("reentrant", [False, True])


@BOTH_KINDS
def test_dropout_is_replayed_and_the_random_stream_is_undisturbed(reentrant):
    def program(lib, x):
        lib.manual_seed(0)
        nn = lib.nn
        layers = [m for _ in range(3) for m in (nn.Linear(4, 4), nn.Dropout(), nn.Tanh())]
        model, x = nn.Sequential(*layers), x.float().requires_grad_()
        y = lib.utils.checkpoint.checkpoint_sequential(model, 4, x, use_reentrant=reentrant)
        y.sum().backward()
        return y, x.grad, [p.grad for p in model.parameters()], lib.rand(2)

    same(program, sample(5, 4))


def test_nested_checkpoints_with_keywords_have_second_derivatives():
    def program(lib, x, w):
        def run(function, *args, **kwargs):
            return lib.utils.checkpoint.checkpoint(function, *args, use_reentrant=False, **kwargs)

        return run(
            lambda x, scale: run(lambda y: (y * w).tanh(), x.sin()).exp() * scale, x, scale=2
        )

    same_with_gradients(program, sample(3), sample(1))


@BOTH_KINDS
def test_intermediates_are_dropped_and_recomputed_once(reentrant):
    middles = []

    def block(x):
        middle = x * 2
        middles.append(weakref.ref(middle))
        return (middle / x).sin() * middle

    y = checkpoint(block, minitorch_plus.ones(2, requires_grad=True), use_reentrant=reentrant)
    assert middles[0]() is None
    y.sum().backward()
    assert [middle() for middle in middles] == [None, None]


def test_grad_is_refused_through_the_reentrant_kind():
    def program(lib, x):
        y = lib.utils.checkpoint.checkpoint(lib.exp, x.requires_grad_(), use_reentrant=True)
        lib.autograd.grad(y.sum(), x)

    same_error(program, sample(3), match="use_reentrant")


def test_an_overwritten_saved_value_is_an_error_not_a_wrong_gradient():
    x = minitorch_plus.ones(2, requires_grad=True)
    with pytest.raises(RuntimeError, match="inplace"):
        checkpoint(lambda x: x.exp().add_(1).sin(), x, use_reentrant=False).sum().backward()


@pytest.mark.parametrize("second", [lambda x: x[:1].sin(), lambda x: x + 1])
def test_a_function_that_changes_between_runs_is_noticed(second):
    runs = iter([minitorch_plus.sin, second])
    x = minitorch_plus.ones(2, requires_grad=True)
    with pytest.raises(CheckpointError, match="recomputed"):
        checkpoint(lambda x: next(runs)(x), x, use_reentrant=False).sum().backward()
