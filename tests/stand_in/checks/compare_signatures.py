"""Fails if the stand-in has a name, or takes an argument, that the installed CuPy does not."""

import importlib.util
import inspect
import operator
import re
import sys
from pathlib import Path

import cupy
import cupyx

from minitorch_plus._kernels.cuda.matmul import TF32

spec = importlib.util.spec_from_file_location(
    "fake", Path(__file__).parents[1] / "cupy/__init__.py"
)
fake = sys.modules["fake"] = importlib.util.module_from_spec(spec)
spec.loader.exec_module(fake)
tables = fake._tables
# Compiled code that states no signature. The stand-in's takes positional arguments only.
UNSTATED = {"size", "sinc", "matmul"}


def parameters(function):
    """The names of the parameters; for compiled code, as its docstring gives them."""
    try:
        found = inspect.signature(function).parameters.values()
        names = ["*" if p.kind is p.VAR_POSITIONAL else p.name for p in found]
    except (TypeError, ValueError):
        listed = re.search(r"\((.*?)\)( ->.*)?$", function.__doc__, re.MULTILINE)[1]
        parts = (p.split("=")[0].split(":")[0] for p in re.sub(r"\(.*?\)", "", listed).split(","))
        names = [re.sub(r"^\*\w+", "*", part.split()[-1]) for part in parts if part.strip()]
    return [name for name in names if name != "self"]


def public(module):
    return [name for name in vars(module) if not name.startswith("_")]


wanted = {name: names.split() for name, names in tables.FUNCTIONS.items()}
wanted |= {f"ndarray.{name}": names.split() for name, names in tables.METHODS.items()}
written_by_hand = [
    "array", "asarray", "empty", "take", "ndarray.get", "ndarray.item", "ndarray.take",
    "ndarray.tolist", "RawModule", "RawModule.get_function", "get_default_memory_pool",
    "_core.get_compute_type", "_core.set_compute_type",
    *(f"cuda.runtime.{name}" for name in public(fake.cuda.runtime)),
    *(f"cuda.{name}" for name in public(fake.cuda) if callable(getattr(fake.cuda, name))),
]  # fmt: skip
wanted |= {name: parameters(operator.attrgetter(name)(fake)) for name in written_by_hand}

faults = []
if not cupy.ndarray.__doc__.strip().startswith("__init__(shape, dtype=float, memptr=None, strides"):
    faults.append("the constructor of ndarray")
if "linalg" not in parameters(cupyx.errstate):
    faults.append("cupyx.errstate")
for name, ours in wanted.items():
    real = operator.attrgetter(name)(cupy)
    if name not in UNSTATED and [p for p in parameters(real) if p in ours] != ours:
        faults.append(f"{name} takes {parameters(real)}, not {ours}")
faults += [name for name in tables.UFUNCS if not isinstance(getattr(cupy, name), cupy.ufunc)]
for ours, real in [
    (fake, cupy),
    (fake.cuda, cupy.cuda),
    (fake.ndarray, cupy.ndarray),
    (fake.ufunc, cupy.ufunc),
    (fake.cuda.Event, cupy.cuda.Event),
    (fake._pool.MemoryPool, cupy.cuda.MemoryPool),
]:
    faults += [name for name in public(ours) if not hasattr(real, name) and name != "transfers"]
if cupy._core._routines_linalg.COMPUTE_TYPE_TF32 != TF32:
    faults.append("the number that stands for TF32")
sys.exit("\n".join(faults) or None)
