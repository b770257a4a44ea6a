"""Switches for matrix products on a GPU.

Attributes:
    allow_tf32: Let a GPU round float32 operands to TF32; see ``set_float32_matmul_precision``.
    fp32_precision: The same switch, as ``"tf32"`` or ``"ieee"``.
    allow_fp16_reduced_precision_reduction: A hint with no effect, as is its ``bf16`` twin.
"""

from ... import _exports
from ..._kernels import switches
from .._switch_module import add_switches

__all__ = ["allow_tf32", "fp32_precision"]

allow_tf32: bool
fp32_precision: str
allow_fp16_reduced_precision_reduction = allow_bf16_reduced_precision_reduction = True


def _allowed() -> bool:
    return switches.float32_matmul_precision != "highest"


def _allow(allowed: bool) -> None:
    switches.float32_matmul_precision = "high" if allowed else "highest"


def _choose(precision: str) -> None:
    if precision not in ("tf32", "ieee", "none"):
        raise RuntimeError(f"Unknown precision {precision!r}; expected 'tf32', 'ieee' or 'none'")
    _allow(precision == "tf32")


add_switches(
    __name__,
    allow_tf32=(_allowed, _allow),
    fp32_precision=(lambda: "tf32" if _allowed() else "ieee", _choose),
)

_exports.publish(__name__)
