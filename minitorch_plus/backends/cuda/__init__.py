"""Switches for the GPU. They can be set on any machine."""

import contextlib
import importlib.util
from collections.abc import Iterator

from ... import _exports
from . import matmul

__all__ = [
    "enable_cudnn_sdp",
    "enable_flash_sdp",
    "enable_math_sdp",
    "enable_mem_efficient_sdp",
    "is_built",
    "matmul",
    "sdp_kernel",
]


def is_built() -> bool:
    """Whether CuPy is installed, with or without a GPU for it."""
    return importlib.util.find_spec("cupy") is not None


def enable_flash_sdp(enabled: bool) -> None:
    """A hint with no effect: one kernel serves every case of attention."""


@contextlib.contextmanager
def sdp_kernel(
    enable_flash: bool = True,
    enable_math: bool = True,
    enable_mem_efficient: bool = True,
    enable_cudnn: bool = True,
) -> Iterator[None]:
    """The older spelling of ``nn.attention.sdpa_kernel``, and like it a hint with no effect."""
    yield


enable_cudnn_sdp = enable_math_sdp = enable_mem_efficient_sdp = enable_flash_sdp

_exports.publish(__name__)
