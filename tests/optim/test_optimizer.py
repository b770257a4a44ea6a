import copy
import pickle

import pytest
from oracle import same, same_error, sample

import minitorch_plus as ours
from minitorch_plus._dispatch.interpreter import Interpreter
from minitorch_plus.optim.optimizer import register_optimizer_step_post_hook, required


def weight_with_grad(*shape):
    weight = ours.ones(*shape, requires_grad=True)
    weight.grad = ours.ones(*shape)
    return weight


@pytest.mark.parametrize(
    "params",
    [
        lambda w: w,
        lambda w: [],
        lambda w: [1.0],
        lambda w: [w * 2],
        lambda w: [{"params": {w}}],
        lambda w: [{"params": w}, {"params": [w]}],
        lambda w: [("a", w), w.detach()],
        lambda w: [{"params": [("a", w)]}, {"params": [w.detach()]}],
    ],
)
def test_bad_parameters_are_refused(params):
    same_error(lambda lib, w: lib.optim.SGD(params(w.requires_grad_())), sample(2))


def test_names_are_saved_and_survive_a_state_without_them():
    def program(lib, a, b):
        named = lib.optim.SGD([("a", a), ("b", b)])
        saved = named.state_dict()
        named.load_state_dict(lib.optim.SGD([a, b], lr=0.5).state_dict())
        return saved, named.param_groups[0]["param_names"], named.param_groups[0]["lr"]

    same(program, sample(2), sample(3))


def test_hooks_run_in_pytorchs_order_and_may_replace_things():
    def program(lib, weight):
        optimizer, log = lib.optim.SGD([weight]), []
        optimizer.register_step_pre_hook(lambda o, args, kwargs: (args, {"closure": lambda: 7}))
        handle = optimizer.register_step_post_hook(lambda o, a, k: log.append((len(a), list(k))))
        optimizer.register_state_dict_pre_hook(lambda o: log.append("second"))
        optimizer.register_state_dict_pre_hook(lambda o: log.append("first"), prepend=True)
        optimizer.register_state_dict_post_hook(lambda o, saved: {"inner": saved})
        optimizer.register_load_state_dict_pre_hook(lambda o, saved: saved["inner"])
        optimizer.register_load_state_dict_post_hook(lambda o: log.append("loaded"))
        log.append(optimizer.step())
        handle.remove()
        optimizer.step()
        optimizer.load_state_dict(optimizer.state_dict())
        return log

    same(program, sample(2))


def test_hooks_run_once_around_a_step_that_calls_its_parents():
    class Twice(ours.optim.SGD):
        def step(self):
            super().step()
            super().step()

    weight, seen = weight_with_grad(1), []
    with register_optimizer_step_post_hook(lambda *_: seen.append(weight.item())):
        Twice([weight], lr=0.25).step()
    assert seen == [0.5]


def test_a_wrapper_that_skips_init_works_under_a_scheduler():
    class Wrapper(ours.optim.Optimizer):
        def __init__(self, inner):
            self.inner, self.param_groups = inner, inner.param_groups

        def step(self):
            self.inner.step()

    weight = weight_with_grad(1)
    optimizer = Wrapper(ours.optim.SGD([weight], lr=1.0))
    scheduler = ours.optim.lr_scheduler.ExponentialLR(optimizer, 0.5)
    for _ in range(2):
        optimizer.step()
        scheduler.step()
    assert weight.item() == -0.5


def test_a_required_setting_must_be_given():
    with pytest.raises(ValueError, match="'lr'"):
        ours.optim.Optimizer([ours.ones(1)], {"lr": required})


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))])
def test_a_copy_goes_on_by_itself(clone):
    weight = weight_with_grad(2)
    optimizer = ours.optim.Adam([weight], lr=0.1)
    optimizer.register_step_post_hook(lambda *_: None)
    optimizer.step()
    twin, copied = clone((weight, optimizer))
    twin.grad = ours.ones(2)
    copied.step()
    assert (weight[0].item(), twin[0].item()) == pytest.approx((0.9, 0.8))
    assert (optimizer.state[weight]["step"], copied.state[twin]["step"]) == (1, 2)


def test_loading_copies_casts_and_upgrades_an_old_state():
    weight = weight_with_grad(2)
    mean, square = ours.zeros(2), ours.zeros(2, dtype=ours.float64)
    group = {"lr": 0.1, "betas": (0.9, 0.999), "eps": 1e-8, "weight_decay": 0.5, "params": [9154]}
    state = {9154: {"step": 0, "exp_avg": mean, "exp_avg_sq": square}}
    optimizer = ours.optim.AdamW([weight])
    optimizer.load_state_dict({"state": state, "param_groups": [group]})
    optimizer.step()
    assert weight.tolist() == pytest.approx([0.85, 0.85])
    assert mean.tolist() == [0, 0] and group["params"] == [9154]


def test_state_of_another_shape_is_an_error_that_changes_no_weight():
    small, weight = weight_with_grad(1), weight_with_grad(3)
    first, second = ours.optim.Adam([small]), ours.optim.Adam([weight])
    first.step()
    second.load_state_dict(first.state_dict())
    with pytest.raises(RuntimeError, match=r"shape \[3\].*state.*shape \[1\]"):
        second.step()
    assert weight.tolist() == [1, 1, 1] and ours.is_grad_enabled()


def test_a_step_between_forward_and_backward_is_noticed():
    weight = weight_with_grad(2)
    loss = (weight * weight).sum()
    ours.optim.Adam([weight]).step()
    with pytest.raises(RuntimeError, match="inplace"):
        loss.backward()


def test_an_interpreter_sees_one_op_for_each_parameter():
    seen = []

    class Watch(Interpreter):
        def process(self, op, inputs, proceed):
            seen.append(op.name())
            return proceed(op, *inputs)

    weights = [weight_with_grad(2), weight_with_grad(3)]
    optimizer = ours.optim.Adam(weights, lr=0.1)
    optimizer.step()
    with Watch():
        optimizer.step()
    assert seen == ["count_step", "adam_step"] * 2
    assert weights[1].tolist() == pytest.approx([0.8] * 3)


def test_overflow_in_a_step_raises_no_numpy_warning():
    weight = weight_with_grad(2)
    weight.grad.fill_(1e30)
    optimizer = ours.optim.RMSprop([weight])
    optimizer.step()
    assert optimizer.state[weight]["square_avg"].tolist() == [ours.inf] * 2


def test_zeroing_a_gradient_drops_its_history():
    weight = weight_with_grad(2)
    weight.grad = weight * 2
    ours.optim.SGD([weight]).zero_grad(set_to_none=False)
    assert weight.grad.tolist() == [0, 0] and not weight.grad.requires_grad
