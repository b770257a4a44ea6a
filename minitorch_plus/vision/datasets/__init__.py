"""Image data sets, in the folder layouts that torchvision uses."""

from .cifar10 import CIFAR10
from .cifar100 import CIFAR100
from .fashion_mnist import FashionMNIST
from .folder import DatasetFolder, ImageFolder
from .mnist import MNIST
from .vision import VisionDataset

__all__ = [
    "CIFAR10",
    "CIFAR100",
    "MNIST",
    "DatasetFolder",
    "FashionMNIST",
    "ImageFolder",
    "VisionDataset",
]
