"""What this family adds to the package's top level."""

from .batch_norm import batch_norm_by_position as batch_norm
from .group_norm import group_norm
from .instance_norm import instance_norm_by_position as instance_norm
from .layer_norm import layer_norm, rms_norm

__all__ = ["batch_norm", "group_norm", "instance_norm", "layer_norm", "rms_norm"]
