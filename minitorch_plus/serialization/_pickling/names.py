"""Translates between our objects and the names that PyTorch's pickles give them."""

from __future__ import annotations

import functools
import importlib
import io
import re
import sys
from types import FunctionType
from typing import Any

from ..._ops.quantized import qscheme
from ..._ops.storages.storage_type import STORAGE_CLASSES
from ..._ops.storages.typed_storage import TypedStorage
from ..._ops.storages.untyped_storage import UntypedStorage
from ..._tensor import Tensor
from ...core.device import device
from ...core.dtypes import ENUM_TO_DTYPE
from ...core.size import Size
from . import rebuilding, rebuilding_sparse
from .rebuilding import PACKAGE

# What a pickle may call. Of two names for one function, the last is the one written.
BUILDERS: dict[str, Any] = {
    "torch._utils._rebuild_tensor": rebuilding.tensor_v2,
    "torch._utils._rebuild_tensor_v2": rebuilding.tensor_v2,
    "torch._utils._rebuild_tensor_v3": rebuilding.tensor_v3,
    "torch._utils._rebuild_qtensor": rebuilding.quantized_tensor,
    "torch._utils._rebuild_sparse_tensor": rebuilding_sparse.sparse_tensor,
    "torch._utils._rebuild_parameter": rebuilding.parameter,
    "torch._utils._rebuild_parameter_with_state": rebuilding.parameter_with_state,
    "torch._utils._rebuild_device_tensor_from_cpu_tensor": rebuilding.from_another_device,
    "torch._tensor._rebuild_from_type_v2": rebuilding.subclass_instance,
    "torch.serialization._get_layout": rebuilding.layout_named,
    **{
        f"torch.return_types.{op}": rebuilding.values_and_indices
        for op in ("sort", "topk", "kthvalue", "median", "mode", "cummin", "cummax", "min", "max")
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
_MODULE_ALIASES = {"torch._C": "torch", "torch._C._nn": "torch.nn.functional"}


def is_pytorchs(module: str) -> bool:
    """Whether a module is PyTorch or a part of it."""
    return module.partition(".")[0] == "torch"


def pytorch_name(obj: Any) -> tuple[str, str] | None:
    """PyTorch's module and name for a class, function or constant of ours; else None."""
    if id(obj) in _NAME_OF:
        module, _, last = _NAME_OF[id(obj)].rpartition(".")
        return module, last
    if not isinstance(obj, type | FunctionType):
        return None
    home, name = getattr(obj, "__module__", None), getattr(obj, "__name__", None)
    if not (isinstance(home, str) and isinstance(name, str) and home.startswith(f"{PACKAGE}.")):
        return None
    parts = home.split(".")[1:]
    if parts[0] in ("_ops", "core", "engine"):
        places = [["nn", "functional"], [], ["special"], ["linalg"], ["fft"], ["utils", "hooks"]]
    elif parts[0] == "optim" and len(parts) == 2:
        places = [parts]
    else:  # we have a file for each class, where PyTorch has one for each family
        places = [parts[:3]] if parts[:2] == ["nn", "modules"] else []
        places += [parts[:-1], parts] if isinstance(obj, type) else [parts[:2], parts]
    for place in places:
        if getattr(_our_module(".".join(["torch", *place])), name, None) is obj:
            return _DEFINED_IN.get(name, ".".join(["torch", *place])), name
    return None


def _our_module(module: str) -> Any:
    ours = PACKAGE + module.removeprefix("torch")
    try:
        return sys.modules.get(ours) or importlib.import_module(ours)
    except ModuleNotFoundError as error:
        if not (error.name or "").startswith(PACKAGE):
            raise
        return None


def _load_from_bytes(contents: bytes) -> Any:
    """PyTorch's storages go through plain ``pickle`` as a checkpoint within the pickle."""
    from .._loading import load

    return load(io.BytesIO(contents), weights_only=False)


def counterpart(module: str, name: str) -> Any:
    """Our object for any name of PyTorch's, or None. This imports, so is for trusted files."""
    special = {
        "torch._C._VariableFunctionsClass": sys.modules[PACKAGE],
        "torch.storage._load_from_bytes": _load_from_bytes,
        "torch.nn.backends.thnn._get_thnn_function_backend": lambda: None,  # in models before 1.3
    }
    for table in (BUILDERS, VALUES, special):
        if f"{module}.{name}" in table:
            return table[f"{module}.{name}"]
    module = _MODULE_ALIASES.get(module, module)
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
    kind = re.fullmatch(r"torch\._utils\._rebuild_(meta|nested)_tensor\w*", name)
    return f"it holds a {kind[1]} tensor, which is not supported" if kind else None
