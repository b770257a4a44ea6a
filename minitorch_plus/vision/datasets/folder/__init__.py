"""Data sets with a folder for each class."""

from .dataset_folder import DatasetFolder, has_file_allowed_extension
from .image_folder import IMG_EXTENSIONS, ImageFolder, default_loader, is_image_file, pil_loader

__all__ = [
    "IMG_EXTENSIONS",
    "DatasetFolder",
    "ImageFolder",
    "default_loader",
    "has_file_allowed_extension",
    "is_image_file",
    "pil_loader",
]
