"""No public function is left out of ``__torch_function__``."""

import functools
import gc
import inspect
import itertools
import subprocess
import sys
from types import FunctionType

import database_samples as samples
import pytest
import torch

import minitorch_plus as mt

NAMESPACES = ("", "Tensor", "nn.functional", "linalg", "fft", "special")
# These are shown as the method that they stand for, which `test_like_pytorch` checks.
SHOWN_AS_OTHERS = {mt.nn.functional.sigmoid, mt.nn.functional.tanh}


def namespace(lib, path):
    return functools.reduce(getattr, filter(None, path.split(".")), lib)


def overridable(lib):
    return {f for group in lib.overrides.get_overridable_functions().values() for f in group}


def test_all_that_pytorch_lets_be_overridden_can_be():
    theirs, ours, missing = overridable(torch), overridable(mt), []
    for path in NAMESPACES:
        for name in dir(namespace(mt, path)):
            mine, other = (getattr(namespace(lib, path), name, None) for lib in (mt, torch))
            if isinstance(mine, property):
                mine, other = mine.__get__, getattr(other, "__get__", None)
            elif not isinstance(mine, FunctionType):
                continue
            if other in theirs and mine not in ours:
                missing.append(name)
    assert missing == ["__reduce_ex__", "__setstate__"]


def test_every_function_is_offered_to_modes_and_subclasses():
    class Echo(mt.overrides.TorchFunctionMode):
        def __torch_function__(self, func, types, args=(), kwargs=None):
            return func

    class Echoing(mt.Tensor):
        __torch_function__ = classmethod(Echo.__torch_function__)

    x, taker = mt.ones(1), mt.ones(1).as_subclass(Echoing)
    for function in overridable(mt) - SHOWN_AS_OTHERS:
        count = 2 if "other" in inspect.signature(function, follow_wrapped=False).parameters else 1
        with Echo():
            shown = function(*[x] * count)
        assert shown == function or (count == 2 and shown.__qualname__.startswith("Tensor."))
        if function not in (mt.tensor, mt.as_tensor, mt.asarray):
            assert function(*[taker] * count) == shown


class Wrapper:
    """Passes for the tensor in it wherever it can, so that only a real check tells them apart."""

    def __init__(self, tensor):
        self.tensor = tensor

    def __getattr__(self, name):
        return getattr(self.tensor, name)

    @classmethod
    def __torch_function__(cls, func, types, args=(), kwargs=None):
        return {"shown": func}


for _name in "array float len getitem iter bool add radd mul rmul sub rsub neg lt gt".split():
    setattr(
        Wrapper, f"__{_name}__", property(lambda self, n=_name: getattr(self.tensor, f"__{n}__"))
    )


def fullest_call(op):
    """Of an op's first few samples, the one with the most tensors."""
    supported = op.supported_dtypes("cpu") or [torch.float64]
    dtype = next(d for d in (torch.float64, torch.int64, *supported) if d in supported)
    calls = [([], {})]
    for sample in itertools.islice(op.sample_inputs_func(op, "cpu", dtype, False), 4):
        args = [sample.input, *sample.args]
        args = [*args[1::-1], *args[2:]] if op.name in samples.SWAPPED else args
        if not any(getattr(x, "dtype", None) is torch.complex32 for x in args):  # not NumPy's
            calls.append((args, sample.kwargs))
    return max(calls, key=lambda call: sum(map(torch.is_tensor, [*call[0], *call[1].values()])))


def test_a_wrapper_of_a_tensor_is_noticed_in_any_place():
    gc.collect()
    known, missed = overridable(mt) - SHOWN_AS_OTHERS, set()
    for op in samples.OPS.values():
        function = samples.resolve(mt, op.name)
        if op.name[0] == "_" or "sparse" in op.name or function not in known:
            continue
        args, kwargs = samples.mapped(samples.ours, fullest_call(op))
        for tensor in samples.tensors_in((args, kwargs))[function.__qualname__[0] == "T" :]:
            given, named = samples.mapped(
                lambda x, tensor=tensor: Wrapper(x) if x is tensor else x, (args, kwargs)
            )
            result = function(*given, **named)
            if not (isinstance(result, dict) and result["shown"] is function):
                missed.add(op.name)
    assert not missed


@pytest.mark.parametrize("alias", [False, True])
def test_calls_look_for_overrides_only_while_there_may_be_some(alias):
    script = f"""
import gc, minitorch_plus as torch
from minitorch_plus._dispatch.interpreter import existing
if {alias}:
    torch.compat.install()
    from torch._C import DisableTorchFunctionSubclass, _get_tracing_state
    import torch._C._nn
    assert torch._C._get_tracing_state() is None
getter = torch.Tensor.shape.fget
torch.nn.LazyLinear(2)(torch.nn.Buffer(torch.ones(2)))
assert not existing
class Sub(torch.Tensor): pass
assert type(torch.nn.functional.relu(Sub([1.0]).T)) is Sub
del Sub
gc.collect()
with torch.overrides.BaseTorchFunctionMode():
    assert existing
assert not existing and torch.Tensor.shape.fget is getter
"""
    subprocess.run([sys.executable, "-c", script], check=True)
