"""Tells a user what a missing name belongs to, and what to do without it."""

from __future__ import annotations

import sys
from types import TracebackType

from .._core.naming import PACKAGE
from .._dispatch import is_tensor

_OPENING = f"{PACKAGE}, which stands in for PyTorch here, does not have"
_WHERE_TO_LOOK = (
    'The page "Coming from PyTorch" (docs/coming_from_pytorch.rst) lists what is covered '
    "and what is absent."
)
# By the names that a path starts with. The first that fits is taken.
_ADVICE = {
    "torchvision": "Install the real torchvision, which runs on this package: "
    "pip install torchvision, after `minitorch link` or with --no-deps.",
    "torch.nn.attention.flex_attention": "Use scaled_dot_product_attention with a mask; in "
    'transformers, that is attn_implementation="sdpa".',
    "torch.export torch.fx torch.package torch.jit torch.utils.mobile_optimizer": (
        "It is for tracing or exporting a model. To deploy one, use torch.onnx.export."
    ),
    "torch._dynamo torch._inductor torch._functorch torch._subclasses": "It is a part of "
    "PyTorch's compiler. Turn compilation off in the code that asked for it.",
    "torch.ao torch.quantization torch.nn.quant torch.nn.qat torch.nn.intrinsic": "To quantise a "
    "model, use torch.ao.quantization.quantize_dynamic, which covers Linear layers.",
    "torch.distributed.": "For training on several ranks, use DistributedDataParallel.",
    "torch.nested": "Pad the batch, and pass a mask.",
    "torch.utils.cpp_extension": "Compiled extensions need PyTorch's C++. Write the op with "
    "torch.library.custom_op.",
}
_PRIVATE = "It is private to PyTorch: try the library's release that docs/libraries.rst names."


def lacking(name: str) -> str:
    """What to tell someone who asked for ``name``."""
    fitting = [text for starts, text in _ADVICE.items() if name.startswith(tuple(starts.split()))]
    advice = fitting[:1] or ([_PRIVATE] if "._" in name else [])
    return " ".join([f"{_OPENING} {name}.", *advice, _WHERE_TO_LOOK])


def explain_uncaught_errors() -> None:
    """Ends a traceback with what we lack, where a library wrapped that in an error of its own."""
    show = sys.excepthook

    def explained(kind: type, error: BaseException, trace: TracebackType | None) -> None:
        if _OPENING not in str(error) and (why := _root_cause(error)):
            error.add_note(why)
        show(kind, error, trace)

    sys.excepthook = explained


def _root_cause(error: BaseException | None) -> str | None:
    seen = set()
    while error is not None and id(error) not in seen:
        seen.add(id(error))
        if _OPENING in (text := str(error)):
            return text[text.index(_OPENING) :]
        if isinstance(error, AttributeError) and is_tensor(error.obj):
            return lacking(f"Tensor.{error.name}")
        if isinstance(error, ModuleNotFoundError) and error.name == "torchvision":
            return _ADVICE["torchvision"]
        error = error.__cause__ or error.__context__
    return None
