"""A setting of ``use_deterministic_algorithms``.

Attributes:
    fill_uninitialized_memory: In deterministic mode, ``empty``, its kin and ``resize_`` fill new
        memory with NaN, or with the largest integer. True by default.
"""

from .. import _exports
from .._kernels import switches
from ..backends._switch_module import add_switches

__all__ = ["fill_uninitialized_memory"]

fill_uninitialized_memory: bool


def _write(value: bool) -> None:
    if not isinstance(value, bool):
        raise RuntimeError(f"fill_uninitialized_memory expected a bool, but got {value!r}")
    switches.fill_uninitialized_memory = value


add_switches(
    __name__, fill_uninitialized_memory=(lambda: switches.fill_uninitialized_memory, _write)
)

_exports.publish(__name__)
