"""The softmax for very many classes."""

from .adaptive_log_softmax_with_loss import AdaptiveLogSoftmaxWithLoss

__all__ = ["AdaptiveLogSoftmaxWithLoss"]
