"""Switches for convolutions, under the names that PyTorch programs use. cuDNN itself is not used.

Attributes:
    benchmark: On a GPU, choose each convolution's algorithms by timing them, and not by rule.
    deterministic: Choose by rule even so, which gives the same bits on every run.
    allow_tf32: Let a GPU round float32 operands to TF32.
    enabled: A hint with no effect.
"""

from __future__ import annotations

import contextlib
import sys
from collections.abc import Iterator
from functools import partial

from .. import _exports
from .._kernels import switches
from ._switch_module import add_switches

__all__ = [
    "allow_tf32",
    "benchmark",
    "deterministic",
    "enabled",
    "flags",
    "is_available",
    "version",
]

allow_tf32: bool
benchmark: bool
deterministic: bool
enabled = True


def is_available() -> bool:
    """False: our convolutions are our own."""
    return False


def version() -> None:
    """None, as for a PyTorch that was built without cuDNN."""


@contextlib.contextmanager
def flags(
    enabled: bool = False,
    benchmark: bool = False,
    *,
    deterministic: bool = False,
    allow_tf32: bool = True,
) -> Iterator[None]:
    """Sets all the switches for a block."""
    module, names = sys.modules[__name__], ("enabled", "benchmark", "deterministic", "allow_tf32")
    before = {name: getattr(module, name) for name in names}
    try:
        for name, value in zip(names, (enabled, benchmark, deterministic, allow_tf32), strict=True):
            setattr(module, name, value)
        yield
    finally:
        for name, value in before.items():
            setattr(module, name, value)


def _write(switch: str, value: object) -> None:
    setattr(switches, switch, bool(value))


_SWITCHES = {
    "allow_tf32": "convolution_tf32",
    "benchmark": "convolution_benchmark",
    "deterministic": "deterministic_convolution",
}
add_switches(
    __name__,
    **{
        name: (partial(getattr, switches, switch), partial(_write, switch))
        for name, switch in _SWITCHES.items()
    },
)

_exports.publish(__name__)
