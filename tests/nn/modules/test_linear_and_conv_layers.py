import copy
import pickle

import pytest
from nn.layer_oracle import same_layer
from oracle import same, same_error, sample

import minitorch_plus as torch
from minitorch_plus import nn


@pytest.mark.parametrize("dims", [1, 2, 3])
@pytest.mark.parametrize("mode", ["zeros", "reflect", "replicate", "circular"])
@pytest.mark.parametrize("padding", [1, "same"])
@pytest.mark.filterwarnings("ignore:Using padding")
def test_convolution_pads_in_every_mode(dims, mode, padding):
    def build(nn):
        return getattr(nn, f"Conv{dims}d")(2, 4, 2, 1, padding, 3, 2, padding_mode=mode)

    same_layer(build, sample(2, 2, *[4] * dims), order=1)


@pytest.mark.parametrize("dims", [1, 2, 3])
def test_transposed_convolution_reaches_a_requested_size(dims):
    same_layer(
        lambda nn: getattr(nn, f"ConvTranspose{dims}d")(2, 4, 3, 2, 1, groups=2),
        sample(2, *[3] * dims),
        call=lambda lib, layer, x: layer(x, [6] * dims),
    )


@pytest.mark.parametrize(
    "build",
    [
        lambda nn: nn.Sequential(nn.LazyLinear(3), nn.Flatten(), nn.Unflatten(1, (3, -1))),
        lambda nn: nn.LazyConv1d(6, 2, groups=2),
        lambda nn: nn.LazyConv2d(3, 2, bias=False),
        lambda nn: nn.LazyConvTranspose1d(6, 2, groups=2),
    ],
)
def test_lazy_layer_becomes_the_ordinary_one(build):
    same_layer(build, sample(2, 4, 3), order=1)


def test_bilinear_follows_pytorch():
    same_layer(lambda nn: nn.Bilinear(2, 3, 4), sample(5, 2), sample(5, 3))


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda m: pickle.loads(pickle.dumps(m))])
def test_lazy_layer_is_copied_converted_and_loaded_before_its_first_call(clone):
    original = nn.LazyLinear(2).double()
    layer, source = clone(original), nn.Linear(3, 2).double()
    layer.load_state_dict(original.state_dict())
    weight = layer.weight
    layer.load_state_dict(source.state_dict())
    x = torch.ones(3).double()
    assert layer(x).tolist() == source(x).tolist()
    assert type(layer) is nn.Linear and layer.weight is weight and layer.in_features == 3
    assert original.has_uninitialized_params()


def test_optimizer_made_before_the_first_call_trains_a_lazy_layer():
    def program(lib):
        lib.manual_seed(0)
        layer = lib.nn.LazyLinear(2)
        optimizer = lib.optim.SGD(layer.parameters(), lr=0.1)
        layer(lib.ones(3)).sum().backward()
        optimizer.step()
        return layer.state_dict()

    same(program)


@pytest.mark.parametrize(
    "program",
    [
        lambda t: t.nn.Conv2d(3, 4, 1, groups=2),
        lambda t: t.nn.Conv2d(3, 4, 1, 2, "same"),
        lambda t: t.nn.Conv2d(3, 4, 1, padding="full"),
        lambda t: t.nn.ConvTranspose1d(3, 4, 1, padding_mode="reflect"),
        lambda t: t.nn.ConvTranspose1d(1, 1, 3, 2)(t.ones(1, 3), [9]),
        lambda t: t.nn.LazyLinear(2).weight + 1,
        lambda t: t.nn.LazyLinear(2).weight.shape,
        lambda t: t.nn.Unflatten(1, [1.5]),
    ],
)
def test_bad_input_raises_pytorchs_error(program):
    same_error(program)


def test_the_data_of_a_lazy_parameter_is_empty():
    assert nn.Parameter(nn.LazyLinear(3).weight.data).tolist() == []
