"""Forward mode by hand: tensors that carry a tangent, inside a ``dual_level``."""

from ... import _exports
from ._duals import enter_dual_level, exit_dual_level, make_dual, unpack_dual
from .dual_level import dual_level
from .unpacked_dual_tensor import UnpackedDualTensor

__all__ = [
    "UnpackedDualTensor",
    "dual_level",
    "enter_dual_level",
    "exit_dual_level",
    "make_dual",
    "unpack_dual",
]

_exports.publish(__name__)
