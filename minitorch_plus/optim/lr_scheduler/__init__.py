"""Schedulers, which change an optimizer's learning rates as training goes on."""

from .lr_scheduler import LRScheduler
from .step_lr import StepLR

__all__ = ["LRScheduler", "StepLR"]
