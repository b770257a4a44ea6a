import collections
import copy
import importlib
import os
import pickle
import sys

import pytest
import torch
from oracle import same

import minitorch_plus as mt
from minitorch_plus._kernels import switches


@pytest.mark.parametrize("other", ["2.8", "2.13", "2.13.0rc1", "2.13.1+cpu", (2, 4), (10,), "x"])
def test_versions_compare_by_their_numbers(other):
    def program(lib):
        version = lib.torch_version.TorchVersion("2.13.0")
        return version < other, version == other, version >= other, version[0]

    same(program)


def test_switches_reach_the_kernels(monkeypatch):
    monkeypatch.setattr(mt.backends.cuda.matmul, "allow_tf32", True)
    assert switches.float32_matmul_precision == mt.get_float32_matmul_precision() == "high"
    with mt.backends.cudnn.flags(benchmark=True, allow_tf32=False):
        assert switches.times_convolutions() and not switches.convolution_tf32
        mt.backends.cudnn.deterministic = True
        assert not switches.times_convolutions()
    assert mt.backends.cudnn.allow_tf32 and not mt.backends.cudnn.deterministic


def test_scripted_code_runs_as_written():
    net = mt.nn.Linear(2, 2)
    for twin in mt.jit.script(net), mt.jit.trace(net, mt.ones(2)):
        assert twin.weight is net.weight and twin(mt.ones(2)).equal(net(mt.ones(2)))
        assert not twin.eval().training and not net.training and net.train() and twin.training
    assert mt.jit.ignore(len) is mt.jit.ignore(drop=True)(len) is len


def test_trees_come_apart_and_together_as_in_pytorch():
    point = collections.namedtuple("point", "x y")
    tree = {"b": [1, (2, None)], "a": point(3, collections.OrderedDict(k=4))}

    def program(lib):
        trees = importlib.import_module(f"{lib.__name__}.utils._pytree")
        leaves, spec = trees.tree_flatten(tree)
        other = dict(reversed(tree.items()))
        return leaves, repr(
            (
                trees.tree_unflatten(leaves[::-1], spec),
                trees.tree_map(lambda a, b: (a, b), tree, other),
                trees.tree_map_only(int, str, tree),
            )
        )

    same(program)


def test_tensors_are_grouped_by_dtype_as_in_pytorch():
    def program(lib):
        foreach = importlib.import_module(f"{lib.__name__}.utils._foreach_utils")
        tensors = [lib.ones(1), lib.ones(2).double(), lib.ones(3)]
        groups = foreach._group_tensors_by_device_and_dtype([tensors, [], tensors], True)
        return [groups[t.device, t.dtype] for t in tensors]

    same(program)


def test_small_functions_match_pytorch():
    def program(lib):
        x = lib.arange(6.0).view(2, 3)
        return (
            x.clone().map_(x[0], lambda a, b: a * b),
            lib.detach(x.clone().requires_grad_()).requires_grad,
            x[:, lib.newaxis],
            isinstance(x.max(0), lib.return_types.max),
            [lib.typename(thing) for thing in (x, 1, os.path.join)],
        )

    same(program)


def test_a_library_function_can_be_overridden():
    class Duck:
        @classmethod
        def __torch_function__(cls, function, types, args, kwargs):
            return function, types, kwargs

    arguments = mt.ones(1), Duck()
    assert mt.overrides.has_torch_function(arguments)
    assert not mt.overrides.has_torch_function(arguments[:1])
    assert mt.overrides.handle_torch_function(len, arguments, k=1) == (len, (Duck,), {"k": 1})


def test_assert_close_says_where_values_differ():
    x = mt.tensor([1.0, 2.0])
    mt.testing.assert_close({"x": [x, 0.3]}, {"x": [x + 1e-6, 0.1 * 3]})
    with pytest.raises(AssertionError, match=r"(?s)1 / 2.*0\.5 at index \(1,\).*\['x'\]"):
        mt.testing.assert_close({"x": x}, {"x": mt.tensor([1.0, 2.5])})
    with pytest.raises(AssertionError, match="dtype"):
        mt.testing.assert_close(x, x.double())


@pytest.mark.skipif(sys.platform != "linux", reason="forks")
@pytest.mark.filterwarnings("ignore:.*fork")
def test_spawn_shares_tensors_and_reports_failures():
    counts, spawn = mt.zeros(2).share_memory_(), mt.multiprocessing.start_processes
    spawn(lambda rank, x: x[rank].add_(rank + 1), (counts,), 2, start_method="fork")
    assert counts.tolist() == [1, 2]
    with pytest.raises(mt.multiprocessing.ProcessRaisedException, match="ZeroDivisionError"):
        spawn(lambda rank: 1 / rank, nprocs=2, start_method="fork")
    with pytest.raises(mt.multiprocessing.ProcessExitedException, match="exit code 3"):
        spawn(lambda rank: os._exit(3), start_method="fork")


def test_a_traced_model_refuses_to_pose_as_torchscript(tmp_path):
    net = mt.nn.Sequential(mt.nn.Linear(2, 2))
    traced = mt.jit.trace(net, mt.ones(2))
    for twin in traced, copy.deepcopy(traced):
        with pytest.raises(NotImplementedError, match="TorchScript"):
            twin.save(tmp_path / "net.pt")
    assert not list(tmp_path.iterdir())
    net.save(tmp_path / "net.pt")
    assert pickle.loads(pickle.dumps(traced)).load(tmp_path / "net.pt")[0].bias.equal(net[0].bias)


@pytest.mark.parametrize("strict", [True, False])
def test_a_compiled_model_loads_the_keys_of_pytorchs(strict, tmp_path):
    def network(lib):
        return lib.compile(
            lib.nn.Sequential(lib.compile(lib.nn.Linear(2, 2), backend="eager")), backend="eager"
        )

    theirs = network(torch).state_dict()
    torch.save(theirs, tmp_path / "net.pt")
    by_dict = copy.deepcopy(network(mt))
    assert by_dict.load_state_dict(mt.load(tmp_path / "net.pt"), strict) == ([], [])
    for ours in by_dict, network(mt).load(tmp_path / "net.pt", strict):
        assert ours[0].weight.tolist() == theirs["_orig_mod.0._orig_mod.weight"].tolist()


def test_trace_module_runs_the_methods_that_it_is_given():
    layer, x = mt.nn.Linear(2, 2), mt.ones(2)
    assert mt.equal(mt.jit.trace_module(layer, {"forward": x})(x), layer(x))
    with pytest.raises(AttributeError, match="guess"):
        mt.jit.trace_module(layer, {"guess": x})
