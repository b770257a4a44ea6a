"""Data sets with a folder for each class."""

from .dataset_folder import DatasetFolder
from .image_folder import IMG_EXTENSIONS, ImageFolder, default_loader, pil_loader

__all__ = ["IMG_EXTENSIONS", "DatasetFolder", "ImageFolder", "default_loader", "pil_loader"]
