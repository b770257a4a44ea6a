"""The normalization layers."""

from .cross_map_lrn2d import CrossMapLRN2d
from .group_norm import GroupNorm
from .layer_norm import LayerNorm
from .local_response_norm import LocalResponseNorm
from .rms_norm import RMSNorm

__all__ = ["CrossMapLRN2d", "GroupNorm", "LayerNorm", "LocalResponseNorm", "RMSNorm"]
