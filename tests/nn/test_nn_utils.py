import copy
import math

import pytest
from nn.layer_oracle import same_layer
from oracle import assert_same, same, same_error, sample

import minitorch_plus as torch
from minitorch_plus import nn

pytestmark = pytest.mark.filterwarnings("ignore::FutureWarning")


@pytest.mark.parametrize("order", [1, 2, math.inf])
@pytest.mark.parametrize("limit", [0.5, 100])
def test_clipping_follows_pytorch(order, limit):
    def program(lib, *grads):
        parameters = [lib.nn.Parameter(grad.clone()) for grad in grads]
        for parameter, grad in zip(parameters[1:], grads[1:], strict=True):
            parameter.grad = grad
        total = lib.nn.utils.clip_grad_norm_(iter(parameters), limit, order)
        lib.nn.utils.clip_grad_value_(parameters[1], 0.1)
        return total, grads

    same(program, sample(2), sample(3, 4), sample())


def test_parameters_go_to_a_vector_and_back():
    def program(lib, vector):
        layer = lib.nn.Linear(2, 3).double()
        lib.nn.utils.vector_to_parameters(vector, layer.parameters())
        return layer.state_dict(), lib.nn.utils.parameters_to_vector(layer.parameters())

    same(program, sample(9))


@pytest.mark.parametrize("hook", [False, True])
@pytest.mark.parametrize("name", ["weight_norm", "spectral_norm"])
@pytest.mark.parametrize("dim", [None, 0, 1])
def test_norms_follow_pytorch_over_two_calls(hook, name, dim):
    def build(nn):
        home = nn.utils if hook else nn.utils.parametrizations
        return getattr(home, name)(nn.ConvTranspose1d(2, 3, 2), dim=dim)

    same_layer(build, sample(2, 4), call=lambda lib, layer, x: (layer(x), layer(x)), order=1)


@pytest.mark.parametrize("name", ["weight_norm", "spectral_norm"])
def test_removing_a_hook_leaves_its_weight(name):
    def build(nn):
        return getattr(nn.utils, f"remove_{name}")(getattr(nn.utils, name)(nn.Linear(4, 3)))

    same_layer(build, sample(4), order=1)


def test_weight_norm_loads_the_hooks_checkpoints():
    old = nn.utils.weight_norm(nn.Linear(2, 3))
    new = nn.utils.parametrizations.weight_norm(nn.Linear(2, 3))
    new.load_state_dict(old.state_dict())
    assert new.weight.tolist() == old.weight.tolist()


@pytest.mark.parametrize("shape", [(3, 3), (4, 2), (4, 6)])
@pytest.mark.parametrize(
    ("kind", "trivialize"),
    [(None, True), ("cayley", True), ("cayley", False), ("householder", False)],
)
def test_orthogonal_weights_follow_pytorch(shape, kind, trivialize):
    def build(nn):
        orthogonal = nn.utils.parametrizations.orthogonal
        return orthogonal(nn.Linear(*shape), "weight", kind, use_trivialization=trivialize)

    same_layer(build, sample(shape[0]), order=1)


@pytest.mark.parametrize("leave", [False, True])
def test_parametrizations_chain_cache_invert_and_come_off(leave):
    def program(lib, value):
        parametrize, calls = lib.nn.utils.parametrize, []

        class Double(lib.nn.Module):
            def forward(self, x):
                calls.append(1)
                return 2 * x

            def right_inverse(self, x):
                return x / 2

        layer = lib.nn.Linear(2, 2, bias=False).double()
        weight = layer.weight
        for _ in range(2):
            parametrize.register_parametrization(layer, "weight", Double())
        layer.weight = value
        calls.clear()
        with parametrize.cached():
            seen = [layer.weight is layer.weight, len(calls), copy.deepcopy(layer).state_dict()]
        other = parametrize.transfer_parametrizations_and_params(
            layer, lib.nn.Linear(2, 2).double()
        )
        seen += [other.weight, parametrize.type_before_parametrizations(layer).__name__]
        parametrize.remove_parametrizations(layer, "weight", leave)
        return seen, repr(layer), layer.state_dict(), layer.weight is weight

    same(program, sample(2, 2))


def test_parametrization_may_not_change_the_shape():
    same_error(
        lambda t: t.nn.utils.parametrize.register_parametrization(
            t.nn.Linear(2, 2), "weight", t.nn.Flatten(0)
        )
    )


@pytest.mark.parametrize("kind", ["Conv1d", "ConvTranspose1d", "Linear"])
def test_fused_layer_equals_the_pair(kind):
    linear = kind == "Linear"
    layer = nn.Linear(4, 6) if linear else getattr(nn, kind)(4, 6, 2, groups=2, bias=False)
    pair, x = nn.Sequential(layer, nn.BatchNorm1d(6)), torch.randn((5, 4) if linear else (5, 4, 3))
    nn.init.normal_(pair[1].weight)
    pair(x)
    if linear:
        fused = nn.utils.fuse_linear_bn_eval(*pair.eval())
    else:
        fused = nn.utils.fuse_conv_bn_eval(*pair.eval(), transpose=layer.transposed)
    assert torch.allclose(fused(x), pair(x), atol=1e-5)


def test_skip_init_draws_nothing():
    before = torch.get_rng_state().tolist()
    assert nn.utils.skip_init(nn.LSTM, 3, 4).weight_hh_l0.shape == (16, 4)
    assert_same(torch.get_rng_state().tolist(), before)


def test_spectral_norm_loads_its_first_format():
    source, target = (nn.utils.spectral_norm(nn.Linear(4, 3)) for _ in range(2))
    wanted = source(torch.eye(4))
    state = {**source.state_dict(), "weight": source.weight.detach()}
    del state["weight_v"]
    target.load_state_dict(state)
    assert torch.allclose(target.eval()(torch.eye(4)), wanted, atol=1e-5)
