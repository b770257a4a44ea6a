"""Finds the line of the forward pass whose gradient went wrong."""

from ._anomaly_watch import is_anomaly_check_nan_enabled, is_anomaly_enabled
from .detect_anomaly import detect_anomaly
from .set_detect_anomaly import set_detect_anomaly

__all__ = [
    "detect_anomaly",
    "is_anomaly_check_nan_enabled",
    "is_anomaly_enabled",
    "set_detect_anomaly",
]
