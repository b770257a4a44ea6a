"""The reference describes what users meet most, and leads from an op to the code behind it."""

import doctest
import inspect
import operator
from pathlib import Path

import public_api
import pytest
import reference_code
import reference_parameters
import reference_places

import minitorch_plus as torch
from minitorch_plus import nn, optim

F = nn.functional
MOST_USED = Path(__file__).with_name("most_used.txt").read_text("utf-8").partition("\n")[2].split()


def subclasses(module, base):
    found = public_api.exports(module).items()
    prefix = public_api.short(module.__name__)
    return [f"{prefix}.{name}" for name, x in found if inspect.isclass(x) and issubclass(x, base)]


LAYERS = subclasses(nn, nn.Module)
SCHEDULERS = subclasses(optim.lr_scheduler, optim.lr_scheduler.LRScheduler)
NAMES = [*MOST_USED, *LAYERS, *subclasses(optim, optim.Optimizer), *SCHEDULERS]


def named(name):
    return operator.attrgetter(name)(torch)


def source_at(place):
    file, line = place
    return (reference_places.ROOT / file).read_text("utf-8").splitlines()[line - 1].strip()


def test_the_list_holds_at_least_250_different_functions():
    assert len({inspect.unwrap(named(name)) for name in MOST_USED}) >= 250


def test_each_of_their_parameters_is_described():
    missing = {n: reference_parameters.undescribed(named(n), n[:7] == "Tensor.") for n in NAMES}
    assert {name: parameters for name, parameters in missing.items() if parameters} == {}


def test_each_has_an_example():
    assert [name for name in NAMES if ">>> " not in named(name).__doc__] == []


@pytest.mark.usefixtures("reference_kernels")
def test_the_examples_of_methods_that_doctest_does_not_collect_run():
    runner, parser, tried = doctest.DocTestRunner(), doctest.DocTestParser(), 0
    for name, method in public_api.members(torch.Tensor).items():
        if inspect.isfunction(method) and "." in inspect.unwrap(method).__code__.co_qualname:
            test = parser.get_doctest(method.__doc__, {"torch": torch}, name, None, 0)
            failed, attempted = runner.run(test)
            assert not failed, name
            tried += attempted
    assert tried > 20


def test_the_nearest_description_of_a_parameter_counts():
    described = reference_parameters.descriptions
    assert described(torch.cat)["out"] == described(torch.exp)["out"]
    assert described(torch.mean)["dim"] == described(torch.sum)["dim"]
    assert described(torch.sum)["dim"] != described(torch.cumsum)["dim"]
    assert described(F.conv2d)["groups"] == described(nn.LazyConv3d)["groups"]
    assert described(F.conv2d)["bias"] != described(nn.Conv2d)["bias"]


def test_a_page_lists_its_own_and_its_shared_parameters_in_order():
    text = reference_parameters.completed(torch.triu).partition("Args:\n")[2]
    listed = [line.split(":")[0].strip() for line in text.partition("\n\n")[0].splitlines()]
    assert listed == ["input", "diagonal", "out"]


@pytest.mark.usefixtures("reference_kernels")
@pytest.mark.parametrize(
    ("name", "primitives"),
    [
        ("exp", ["Exp"]),  # which names its primitive
        ("trace", ["Diagonal", "IntegerSum"]),  # whose example is watched
        ("rsub", ["Sub"]),  # which has no example
        ("Tensor.exp_", ["Exp"]),
        ("nn.Conv2d", ["Convolution"]),
        ("nn.ZeroPad1d", ["ConstantPad"]),
        ("numel", []),
    ],
)
def test_an_op_leads_to_its_primitives(name, primitives):
    found = reference_code.primitives(inspect.unwrap(named(name)))
    assert [primitive.__name__ for primitive in found] == primitives


def test_a_primitive_leads_to_its_derivative():
    (silu,) = reference_code.primitives(inspect.unwrap(F.silu))
    places = reference_code.rule(silu, "vjp").values()
    assert [source_at(place).partition("(")[0] for place in places] == ["def vjp", "def chain"]


def test_a_primitive_leads_to_its_kernel_and_the_twins_of_that():
    (linear,) = reference_code.primitives(inspect.unwrap(F.linear))
    kernel = next(x for x in reference_code.kernels(linear) if x.__name__ == "matmul")
    assert reference_places.place(kernel)[0] == "_kernels/reference/matmul.py"
    twin = reference_code.twins(kernel)["CPU"]
    assert twin[0] == "_kernels/cpu/matmul.py"
    assert source_at(twin).startswith("def matmul(")


def test_every_scheduler_and_element_wise_activation_has_a_plot():
    has_plot = pytest.importorskip("example_plot").has_plot
    activations = [name for name in LAYERS if "element by element" in named(name).__doc__]
    assert len(activations) > 20
    undrawn = [name for name in (*activations, *SCHEDULERS) if not has_plot(named(name))]
    assert undrawn == ["optim.lr_scheduler.LRScheduler"]
