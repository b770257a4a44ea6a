"""Wrappers that PyTorch programs put around a model to spread it over devices."""

from .data_parallel import DataParallel
from .distributed import DistributedDataParallel

__all__ = ["DataParallel", "DistributedDataParallel"]
