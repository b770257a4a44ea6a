import copy
import gc
import pickle
import weakref

import pytest
from oracle import same, same_error, sample

import minitorch_plus as torch
from minitorch_plus import nn


def tied_model(lib):
    lib.manual_seed(0)
    model = lib.nn.Module()
    model.body = lib.nn.Sequential(lib.nn.Linear(2, 2), lib.nn.BatchNorm1d(2))
    model.again = model.body[0]
    model.scale = model.body[0].bias
    model.steps = lib.nn.Buffer(lib.zeros(1).long())
    model.register_buffer("cache", lib.ones(2), persistent=False)
    return model


def test_members_are_listed_in_pytorchs_order():
    def program(lib):
        model, visits = tied_model(lib), []
        model.cache = lib.zeros(2)
        model.apply(lambda layer: visits.append(type(layer).__name__))
        model.set_submodule("body.2", lib.nn.ReLU())
        return [
            visits,
            repr(model),
            repr(model.scale),
            list(vars(model)),
            dict(model.named_parameters()),
            dict(model.named_parameters("x", remove_duplicate=False)),
            dict(model.named_buffers(recurse=False)),
            [name for name, _ in model.named_modules()],
            model.state_dict(),
            dict(model.state_dict()._metadata),
            model.get_parameter("body.1.weight"),
            model.get_buffer("body.1.running_var"),
        ]

    same(program)


def test_conversion_keeps_parameters_ties_and_integers():
    model = tied_model(torch)
    weight = model.again.weight
    model.again(torch.ones(2)).sum().backward()
    model.to(torch.float64)
    assert model.again.weight is weight and model.scale is model.again.bias
    model.again(torch.ones(2).double()).sum().backward()
    assert weight.grad.dtype == torch.float64 and weight.grad.tolist() == [[2, 2], [2, 2]]
    assert (model.steps.dtype, model.cache.dtype) == (torch.int64, torch.float64)
    conv = nn.Conv2d(2, 2, 2).to(memory_format=torch.channels_last)
    assert conv.weight.stride() == (8, 1, 4, 2)


@pytest.mark.parametrize("assign", [False, True])
def test_loading_reports_keys_and_copies_or_assigns(assign):
    def program(lib):
        model = tied_model(lib)
        state = {"scale": lib.ones(2).double(), "body.7.x": lib.ones(1), "scale.y": lib.ones(1)}
        keys = model.load_state_dict(state, strict=False, assign=assign)
        return repr(keys), model.state_dict(), model.scale.requires_grad

    same(program)


def test_state_hooks_and_extra_state_take_part():
    def program(lib):
        log = []

        class Layer(lib.nn.Linear):
            def get_extra_state(self):
                return {"calls": 3}

            def set_extra_state(self, state):
                log.append(state)

        model = lib.nn.Sequential(Layer(1, 1))
        model[0].register_state_dict_pre_hook(lambda _, prefix, keep: log.append(prefix))
        model[0].register_state_dict_post_hook(lambda _, state, *rest: state.update(extra=1))
        model[0].register_load_state_dict_pre_hook(lambda m, s, *rest: log.append(list(s)))
        model.register_load_state_dict_post_hook(lambda _, keys: keys.unexpected_keys.clear())
        return repr(copy.deepcopy(model).load_state_dict(model.state_dict())), log

    same(program)


def test_forward_hooks_run_in_order_and_replace_values():
    def program(lib, x):
        layer, log, shared = lib.nn.Identity(), [], lib.nn.modules.module
        layer.register_forward_pre_hook(lambda m, args: args[0] + 1)
        layer.register_forward_pre_hook(
            lambda m, args, kwargs: ((args[0] * 3,), kwargs), prepend=True, with_kwargs=True
        )
        layer.register_forward_hook(lambda m, a, k, y: y.sin(), with_kwargs=True)
        layer.register_forward_hook(lambda m, a, y: log.append(y), always_call=True)
        with shared.register_module_forward_hook(lambda m, a, y: y * 2):
            log.append(layer(x))
        with pytest.raises(TypeError):
            layer(x, wrong=1)
        with shared.register_module_buffer_registration_hook(lambda m, name, b: b + 1):
            layer.register_buffer("b", x)
        return log, layer(x), layer.b

    same(program, sample(3))


@pytest.mark.parametrize("input_needs_grad", [False, True])
@pytest.mark.filterwarnings("ignore:Full backward hook")
def test_backward_hooks_see_and_replace_gradients(input_needs_grad):
    def program(lib, x):
        lib.manual_seed(0)
        layer, log = lib.nn.Bilinear(3, 3, 2).double(), []

        def after(module, grad_input, grad_output):
            log.append((grad_input, grad_output))
            return tuple(grad if grad is None else grad * 5 for grad in grad_input)

        layer.register_full_backward_pre_hook(lambda module, grads: (grads[0] * 2,))
        layer.register_full_backward_hook(after)
        layer(x.detach(), x.requires_grad_(input_needs_grad)).sum().backward()
        return log, x.grad, layer.weight.grad

    same(program, sample(3), tolerance=1e-5)


class Net(nn.Module):
    def __init__(self, layer):
        super().__init__()
        self.blocks = nn.ModuleList([nn.Sequential(nn.Identity(), layer)])

    def forward(self, x):
        return self.blocks[0](x)


def test_error_names_the_layer_once():
    with pytest.raises(RuntimeError) as caught:
        Net(nn.Linear(3, 2))(torch.ones(4))
    message, location = str(caught.value).split("\n")
    assert "4 features" in message and location == "  in Net.blocks.0.1 (Linear)"
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_error_whose_arguments_are_data_gets_a_note():
    layer = nn.Identity()
    layer.register_forward_hook(lambda *_: {}["key"])
    with pytest.raises(KeyError) as caught:
        Net(layer)(1)
    assert caught.value.args == ("key",)
    assert caught.value.__notes__ == ["  in Net.blocks.0.1 (Identity)"]


def test_model_is_saved_and_loaded(tmp_path):
    source, target = nn.Linear(2, 2), nn.Linear(2, 2)
    source.save(tmp_path / "model.pt")
    assert target.load(tmp_path / "model.pt") is target
    assert target.weight.tolist() == source.weight.tolist()


@pytest.mark.parametrize(
    "make", [nn.ReLU, nn.Parameter, nn.Buffer, list], ids=lambda make: make.__name__
)
def test_users_member_called_load_wins(make):
    model, member = nn.Module(), make()
    model.load = member
    assert model.load is member
    del model.load
    assert model.load.__self__ is model


def test_method_of_a_later_base_class_wins():
    class Saving:
        def save(self):
            return "mine"

    class Model(nn.Module, Saving):
        pass

    assert Model().save() == "mine"


def test_model_is_freed_without_the_collector():
    gc.disable()
    try:
        model = Net(nn.Linear(2, 2))
        model.register_load_state_dict_pre_hook(lambda *_: None)
        model.load_state_dict(model.state_dict())
        model(torch.ones(2)).sum().backward()
        alive = weakref.ref(model), weakref.ref(next(model.parameters()))
        del model
        assert [reference() for reference in alive] == [None, None]
    finally:
        gc.enable()


@pytest.mark.parametrize(
    "program",
    [
        lambda t: setattr(tied_model(t), "scale", t.ones(2)),
        lambda t: setattr(tied_model(t), "body", 3),
        lambda t: setattr(tied_model(t), "cache", [1]),
        lambda t: tied_model(t).register_buffer("scale", t.ones(2)),
        lambda t: tied_model(t).get_submodule("body.0.weight"),
        lambda t: tied_model(t).load_state_dict({}),
        lambda t: tied_model(t).load_state_dict({"scale": t.ones(3)}, strict=False),
        lambda t: tied_model(t).load_state_dict([]),
        lambda t: tied_model(t).to(t.int64),
        lambda t: tied_model(t).train("yes"),
        lambda t: tied_model(t)(1),
        lambda t: t.nn.Module(1),
        lambda t: t.nn.Parameter(t.ones(2).long()),
    ],
)
def test_bad_input_raises_pytorchs_error(program):
    same_error(program)


@pytest.mark.parametrize(
    "call",
    [
        lambda lib, layer: layer.to("cpu", True),
        lambda lib, layer: layer.to(None, True),
        lambda lib, layer: layer.to("cpu", copy=True),
        lambda lib, layer: layer.to("cpu", lib.float64, False, True),
        lambda lib, layer: lib.nn.Sequential(layer).insert(0, [layer]),
        lambda lib, layer: lib.nn.Sequential(layer, lib.nn.LazyLinear(2)).share_memory(),
        lambda lib, layer: lib.nn.LazyBatchNorm1d(affine=False).share_memory(),
    ],
)
def test_misuse_raises_what_pytorch_raises(call):
    same_error(lambda lib: call(lib, lib.nn.Linear(2, 2)))


def test_non_blocking_may_follow_a_dtype_or_a_tensor():
    layer = nn.Linear(2, 2)
    assert layer.to(torch.float64, True).weight.dtype == torch.float64
    assert layer.to("cpu", torch.float16, True).weight.dtype == torch.float16
    assert layer.to(torch.zeros(1), True).weight.dtype == torch.float32


def test_conversion_makes_new_parameters_on_request():
    def program(lib):
        layer = tied_model(lib).again
        layer(lib.ones(2)).sum().backward()
        layer.bias.requires_grad_(False)
        old = layer.weight
        lib.__future__.set_overwrite_module_params_on_conversion(True)
        try:
            layer.double()
        finally:
            lib.__future__.set_overwrite_module_params_on_conversion(False)
        return [(p, p.grad, p.requires_grad, type(p).__name__) for p in (old, *layer.parameters())]

    same(program, tolerance=1e-6)


def test_an_override_of_register_buffer_may_lack_persistent():
    class Doubling(nn.Module):
        def register_buffer(self, name, tensor):
            super().register_buffer(name, tensor * 2)

    model = Doubling()
    model.count = nn.Buffer(torch.ones(()))
    model.count = model.count + 1
    assert model.state_dict()["count"].item() == 6


def test_compiling_in_place_keeps_the_keys_and_the_results():
    layer, x = nn.Linear(2, 2), torch.ones(2)
    before = layer(x)
    layer.compile(mode="reduce-overhead")
    assert torch.equal(layer(x), before)
    assert list(layer.state_dict()) == ["weight", "bias"]


def test_conversion_to_another_layout_makes_new_parameters():
    def program(lib):
        layer = tied_model(lib).again
        layer(lib.ones(2)).sum().backward()
        old = layer.weight
        new = layer._apply(lambda tensor: tensor.to_sparse()).weight
        tensors = old, old.grad, new, new.grad
        return [(x.is_sparse, x.requires_grad, x.detach().to_dense()) for x in tensors]

    same(program)


def test_an_override_of_to_may_call_cpu():
    class Hosted(nn.Linear):
        def to(self, device):
            return self.cpu()

    layer = Hosted(2, 2)
    assert layer.to("cuda") is layer and layer.weight.is_cpu


def test_an_override_of_getattr_sees_a_layer_read_its_parameters():
    def program(lib):
        class Doubling(lib.nn.Module):
            def __getattr__(self, name):
                found = super().__getattr__(name)
                return 2 * found if name == "bias" else found

        layer = type("Layer", (lib.nn.Linear, Doubling), {})(2, 3)
        layer.load_state_dict({"weight": lib.ones(3, 2), "bias": lib.arange(3.0)})
        return layer(lib.ones(2))

    same(program)
