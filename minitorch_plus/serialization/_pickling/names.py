"""Translates between our objects and the names that PyTorch's pickles give them."""

from __future__ import annotations

import functools
import importlib
import re
import sys
from inspect import unwrap
from types import FunctionType
from typing import Any

from ... import return_types
from ..._core import memory_format as formats
from ..._core.device import device
from ..._core.dtypes import ENUM_TO_DTYPE
from ..._core.naming import PACKAGE, alias_name, our_name
from ..._core.size import Size
from ..._ops.quantized import qscheme
from ..._ops.storages.storage_type import STORAGE_CLASSES
from ..._ops.storages.typed_storage import TypedStorage
from ..._ops.storages.untyped_storage import UntypedStorage
from ..._tensor import Tensor
from . import rebuilding, rebuilding_sparse

_CALLED = [
    rebuilding.tensor_v2, rebuilding.tensor_v3, rebuilding.quantized_tensor, rebuilding.parameter,
    rebuilding.parameter_with_state, rebuilding.from_another_device, rebuilding.subclass_instance,
    rebuilding.layout_named, rebuilding.meta_tensor, rebuilding_sparse.sparse_tensor,
    rebuilding.wrapper,
]  # fmt: skip
_RESULTS = {name: getattr(return_types, name) for name in return_types.__all__}
# What a pickle may call. Of two names for one function, the last is the one written.
BUILDERS: dict[str, Any] = {
    "torch._utils._rebuild_tensor": rebuilding.tensor_v2,
    **{f"torch.return_types.{name}": cls for name, cls in _RESULTS.items()},
    **{
        f"{alias_name(obj.__module__) or obj.__module__}.{obj.__qualname__}": obj
        for obj in (*_CALLED, *_RESULTS.values())
    },
}
# What it may mention.
VALUES: dict[str, Any] = {
    "torch.Tensor": Tensor,
    "torch.Size": Size,
    "torch.device": device,
    "torch.storage.TypedStorage": TypedStorage,
    "torch.storage.UntypedStorage": UntypedStorage,
    **{f"torch.{cls.__name__}": cls for cls in STORAGE_CLASSES.values()},
    **{repr(kind): kind for kind in ENUM_TO_DTYPE.values()},
    **{repr(s): s for s in vars(qscheme).values() if isinstance(s, qscheme.qscheme)},
    **{repr(f): f for f in vars(formats).values() if isinstance(f, formats.memory_format)},
}
_NAME_OF = {id(value): name for name, value in (BUILDERS | VALUES).items()}

# Where PyTorch defines something in another place than it exports it from.
_DEFINED_IN = {
    "Adafactor": "torch.optim",
    "Muon": "torch.optim",
    "DataLoader": "torch.utils.data.dataloader",
    "DataParallel": "torch.nn.parallel.data_parallel",
    "DistributedSampler": "torch.utils.data.distributed",
    "Generator": "torch._C",
    "MultiheadAttention": "torch.nn.modules.activation",
    "gelu": "torch._C._nn",
    "linear": "torch._C._nn",
    "softplus": "torch._C._nn",
}
# PyTorch's own name for something that it exports under another, as a pattern.
_EXPORTED_AS = {
    r"torch\._C\._nn\.log_sigmoid": r"torch.nn.functional.logsigmoid",
    r"torch\._C\._nn\.(.+)": r"torch.nn.functional.\1",
    r"torch\._C\._(linalg|fft|special)\.\1_(.+)": r"torch.\1.\2",
    r"torch\.(?:_C\._VariableFunctionsClass|_C|functional)\.(.+)": r"torch.\1",
    r"torch\.torch\.(.+)": r"torch.\1",
    r"(torch\.nn\.functional)\._(threshold)": r"\1.\2",
    r"(torch\.nn)\.modules\.linear\._LinearWithBias": r"\1.Linear",  # in 1.6 to 1.8
    r"torch\.autograd\.variable\.Variable": r"torch.autograd.Variable",
}


def is_pytorchs(module: str) -> bool:
    """Whether a module is a part of PyTorch or torchvision."""
    return our_name(module) is not None


def pytorch_name(obj: Any) -> tuple[str, str] | None:
    """PyTorch's module and name for a class, function or constant of ours; else None."""
    if id(obj) in _NAME_OF:
        module, _, last = _NAME_OF[id(obj)].rpartition(".")
        return module, last
    if not isinstance(obj, type | FunctionType):
        return None
    home, name = getattr(unwrap(obj), "__module__", None), getattr(obj, "__qualname__", None)
    if not (isinstance(home, str) and isinstance(name, str) and alias_name(home)):
        return None
    for place in _places(home.split(".")[1:], isinstance(obj, type)):
        module = str(alias_name(".".join([PACKAGE, *place])))
        exported: Any = getattr(_our_module(module), name, None)
        if unwrap(exported) is unwrap(obj):
            return _DEFINED_IN.get(name, module), name
    return None


def _places(parts: list[str], is_class: bool) -> list[list[str]]:
    """Where PyTorch may define what we do at this path, the likeliest first."""
    if not parts or parts[0] in ("_ops", "_core", "_dispatch", "_transforms"):
        return [["nn", "functional"], [], ["special"], ["linalg"], ["fft"], ["utils", "hooks"]]
    if parts[0] == "optim" and len(parts) == 2:
        return [parts]
    # We have a file for each class, where PyTorch has one for each family.
    if parts[:2] == ["vision", "transforms"]:
        return [[*parts[:2], "functional"], [*parts[:2], "transforms"]]
    families = [parts[:3]] if parts[:2] == ["nn", "modules"] else []
    families += [parts[:-1]] if is_class else []
    packages = [parts[:n] for n in (2, 3, 1, 0) if n < len(parts)]
    return [*families, *(p for p in packages if not any(s[0] == "_" for s in p)), parts]


def _our_module(module: str) -> Any:
    ours = str(our_name(module))
    try:
        return sys.modules.get(ours) or importlib.import_module(ours)
    except ModuleNotFoundError as error:
        if not (error.name or "").startswith(PACKAGE):
            raise
        return None


def counterpart(module: str, name: str) -> Any:
    """Our object for any name of PyTorch's, or None. This imports, so is for trusted files."""
    full = f"{module}.{name}"
    special = {
        "torch._C._VariableFunctionsClass": sys.modules[PACKAGE],
        "torch.nn.backends.thnn._get_thnn_function_backend": lambda: None,  # in models before 1.3
    }
    for table in (BUILDERS, VALUES, special):
        if full in table:
            return table[full]
    for pattern, public in _EXPORTED_AS.items():
        if found := re.fullmatch(pattern, full):
            module, _, name = found.expand(public).rpartition(".")
            break
    while module:  # we may export it from a package above
        try:
            return functools.reduce(getattr, name.split("."), _our_module(module))
        except AttributeError:
            module = module.rpartition(".")[0] if module.count(".") > 1 else ""
    return None


def counterpart_is_missing(name: str) -> str | None:
    """Why a name that PyTorch itself allows can't be loaded here, if it is one."""
    if re.fullmatch(r"torch\.(float\d_\w+|bits\w+|u?int\d|quint\dx\d|QUInt\dx\dStorage)", name):
        return f"it holds {name}, a dtype that is not supported"
    nested = name.startswith("torch._utils._rebuild_nested_tensor")
    return "it holds a nested tensor, which is not supported" if nested else None
