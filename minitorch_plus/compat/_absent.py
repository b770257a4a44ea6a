"""The parts of PyTorch that programs import without calling. They exist only under the alias."""

from __future__ import annotations

import importlib
from importlib.machinery import ModuleSpec
from types import ModuleType, SimpleNamespace
from typing import Any

from .._core.naming import PACKAGE
from ..serialization._pickling.names import counterpart
from ._placeholder import Placeholder

_PLACEHOLDERS = tuple(
    f"torch.{name}."
    for name in """
    _C _dynamo _functorch _inductor _subclasses ao distributed._composable distributed._tensor
    distributed.algorithms distributed.checkpoint distributed.device_mesh distributed.fsdp
    distributed.optim distributed.rpc distributed.tensor export fx nested
    nn.attention.flex_attention nn.intrinsic nn.qat nn.quantizable nn.quantized onnx package
    quantization utils.cpp_extension utils.mobile_optimizer
    """.split()
)


def is_placeholder(module: str) -> bool:
    """Whether a module of PyTorch's is one of those parts, or inside one."""
    return f"{module}.".startswith(_PLACEHOLDERS)


def placeholder_module(name: str, spec: ModuleSpec | None) -> ModuleType:
    """A package in which any name can be imported, and raises when it is called."""
    module = ModuleType(name, f"A placeholder: {PACKAGE} does not have {name}.")

    def lookup(attribute: str) -> Any:
        if attribute.startswith("__"):
            raise AttributeError(f"module {name!r} has no attribute {attribute!r}")
        # Pickles name PyTorch's compiled functions where those are defined.
        real = counterpart(name, attribute) if name.startswith("torch._C.") else None
        return vars(module).setdefault(attribute, real or Placeholder.named(f"{name}.{attribute}"))

    vars(module).update(_working_names(name), __getattr__=lookup, __path__=[], __spec__=spec)
    return module


def _working_names(module: str) -> dict[str, Any]:
    """The names that have a true answer when all code runs eagerly."""
    ours = importlib.import_module(PACKAGE)
    match module:
        case "torch._C":
            return {
                "Generator": ours.Generator,
                "_TensorBase": ours.Tensor,
                "TensorBase": ours.Tensor,
                "_VariableFunctionsClass": ours,
                "_nn": ours.nn.functional,
                "_get_tracing_state": lambda: None,
                "_log_api_usage_once": lambda event: None,
            }
        case "torch._dynamo":
            shared = "allow_in_graph assume_constant_result disable is_compiling reset".split()
            return {name: getattr(ours.compiler, name) for name in shared} | {
                "config": SimpleNamespace(),
                "graph_break": lambda: None,
                "mark_dynamic": lambda tensor, index, **bounds: None,
            }
        case "torch._inductor":
            return {"config": SimpleNamespace(triton=SimpleNamespace())}
        case "torch.fx":
            return {"wrap": lambda function_or_name: function_or_name}
        case "torch.onnx":
            return {"is_in_onnx_export": lambda: False}
    return {}
