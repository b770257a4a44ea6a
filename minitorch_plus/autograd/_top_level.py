"""What ``autograd`` adds to the package's top level."""

from .anomaly_mode import is_anomaly_check_nan_enabled, is_anomaly_enabled
from .grad_mode import inference_mode, is_inference, is_inference_mode_enabled

__all__ = [
    "inference_mode",
    "is_anomaly_check_nan_enabled",
    "is_anomaly_enabled",
    "is_inference",
    "is_inference_mode_enabled",
]
