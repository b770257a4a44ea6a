"""Samplers, which say in what order to visit a dataset."""

from .batch_sampler import BatchSampler
from .random_sampler import RandomSampler
from .sampler import Sampler
from .sequential_sampler import SequentialSampler
from .subset_random_sampler import SubsetRandomSampler
from .weighted_random_sampler import WeightedRandomSampler

__all__ = [
    "BatchSampler",
    "RandomSampler",
    "Sampler",
    "SequentialSampler",
    "SubsetRandomSampler",
    "WeightedRandomSampler",
]
