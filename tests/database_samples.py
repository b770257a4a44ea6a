"""The samples of PyTorch's own test databases, as calls of our functions and layers."""

import dataclasses
import itertools
import os
import warnings

import numpy as np
import torch
from torch.testing._internal.common_methods_invocations import op_db
from torch.testing._internal.common_modules import module_db

import minitorch_plus

COUNT = int(os.environ.get("MINITORCH_SAMPLES", 3))  # for each op and dtype, evenly spread
# The samples of these give the first two arguments in the other order.
SWAPPED = {"einsum", "where", "polygamma", "special.polygamma"}
SWAPPED |= {"nn.functional.embedding", "nn.functional.embedding_bag"}


def resolve(lib, name):
    """The function or method that the database calls by this name, or None."""
    found = lib
    for part in name.split("."):
        found = getattr(found, part, None)
    if callable(found) and not name.endswith("_"):
        return found
    member = getattr(lib.Tensor, name, None) or getattr(lib.Tensor, f"{name}_", None)
    return member.fget if isinstance(member, property) else member


OPS = {op.full_name: op for op in op_db if resolve(minitorch_plus, op.name)}
LAYERS = {
    info.name: info
    for info in module_db
    if resolve(minitorch_plus, info.name) and "Lazy" not in info.name
}


def spread(samples):
    samples = list(itertools.islice(samples, 400))
    return samples[:: max(1, len(samples) // COUNT)][:COUNT]


def calls(op, requires_grad=False, dtypes=("float64", "int64", "complex128", "bfloat16")):
    """``(args, kwargs)`` in PyTorch's types."""
    torch.manual_seed(0)
    for dtype in (getattr(torch, name) for name in dtypes):
        if dtype in op.supported_dtypes("cpu"):
            tracked = requires_grad and dtype is not torch.int64
            with warnings.catch_warnings(action="ignore"):
                samples = spread(op.sample_inputs_func(op, "cpu", dtype, tracked))
            for sample in samples:
                args = [sample.input, *sample.args]
                yield [*args[1::-1], *args[2:]] if op.name in SWAPPED else args, sample.kwargs


def layer_calls(info, training, requires_grad=False):
    """The constructor's ``(args, kwargs)``, and those of the call."""
    torch.manual_seed(0)
    options = {
        "device": "cpu",
        "dtype": torch.float64,
        "requires_grad": requires_grad,
        "training": training,
    }
    for case in spread(c for c in info.module_inputs_func(info, **options) if c.forward_input):
        yield [(c.args, c.kwargs) for c in (case.constructor_input, case.forward_input)]


def mapped(function, value):
    """Applies a function to all that nested containers hold."""
    if type(value) in (list, tuple) or hasattr(value, "_fields"):
        return (list if type(value) is list else tuple)(mapped(function, x) for x in value)
    if type(value) is dict:
        return {key: mapped(function, x) for key, x in value.items()}
    return function(value)


def tensors_in(value):
    found = []
    mapped(lambda x: isinstance(x, minitorch_plus.Tensor) and found.append(x), value)
    return found


def ours(value):
    """Our counterpart of a value of PyTorch's."""
    if isinstance(value, torch.Tensor):
        plain = value.detach().resolve_conj().resolve_neg()
        plain = plain.float() if plain.dtype is torch.bfloat16 else plain
        return minitorch_plus.tensor(np.array(plain.numpy()), dtype=ours(value.dtype))
    if isinstance(value, torch.dtype | torch.layout | torch.memory_format):
        return getattr(minitorch_plus, str(value).removeprefix("torch."))
    if isinstance(value, torch.nn.LinearCrossEntropyOptions):
        return minitorch_plus.nn.LinearCrossEntropyOptions(**dataclasses.asdict(value))
    return str(value) if isinstance(value, torch.device) else value
