"""Logs for TensorBoard. It needs the ``tensorboard`` extra."""

from .writer import SummaryWriter

__all__ = ["SummaryWriter"]
