"""What this build follows, under the names that PyTorch programs read.

Attributes:
    cuda: The CUDA runtime's version, such as ``"12.4"``, or None without a usable GPU.
    hip: None; so are ``rocm``, ``xpu`` and ``git_version``.
    debug: False.
"""

import importlib

from . import _exports
from .torch_version import __version__ as _followed

__all__ = ["cuda", "debug", "git_version", "hip", "rocm", "xpu"]

__version__ = str(_followed)
debug = False
git_version = hip = rocm = xpu = None
cuda: str | None


def __getattr__(name: str) -> str | None:
    if name != "cuda":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}", name=name)
    if not importlib.import_module(".accelerator", __package__).is_available():
        return None
    number = importlib.import_module("cupy").cuda.runtime.runtimeGetVersion()
    return f"{number // 1000}.{number % 1000 // 10}"


_exports.publish(__name__)
