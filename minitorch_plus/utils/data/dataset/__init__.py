"""Datasets, and ways to join and split them."""

from .chain_dataset import ChainDataset
from .concat_dataset import ConcatDataset
from .dataset import Dataset
from .iterable_dataset import IterableDataset
from .splitting import random_split
from .stack_dataset import StackDataset
from .subset import Subset
from .tensor_dataset import TensorDataset

__all__ = [
    "ChainDataset",
    "ConcatDataset",
    "Dataset",
    "IterableDataset",
    "StackDataset",
    "Subset",
    "TensorDataset",
    "random_split",
]
