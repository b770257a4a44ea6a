"""Mixed precision: products in 16 bits, and whatever needs the range in 32."""

from .. import _exports
from ._state import is_autocast_available
from .autocast_mode import autocast
from .custom_function import custom_bwd, custom_fwd
from .grad_scaler import GradScaler

__all__ = ["GradScaler", "autocast", "custom_bwd", "custom_fwd", "is_autocast_available"]

_exports.publish(__name__)
