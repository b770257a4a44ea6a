"""Images, with a folder for each class."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ..._pillow import Image, pillow
from ..vision import Root, Transform
from .dataset_folder import DatasetFolder

IMG_EXTENSIONS = (".jpg", ".jpeg", ".png", ".ppm", ".bmp", ".pgm", ".tif", ".tiff", ".webp")


def pil_loader(path: Root) -> Image:
    """The image in a file, in RGB."""
    with pillow().open(path) as image:
        return image.convert("RGB")


default_loader = pil_loader


class ImageFolder(DatasetFolder):
    """A ``DatasetFolder`` of images, such as ``root/cat/1.png``, which are read as RGB."""

    def __init__(
        self,
        root: Root,
        transform: Transform = None,
        target_transform: Transform = None,
        loader: Callable[[str], Any] = default_loader,
        is_valid_file: Callable[[str], bool] | None = None,
        allow_empty: bool = False,
    ) -> None:
        extensions = None if is_valid_file else IMG_EXTENSIONS
        super().__init__(
            root, loader, extensions, transform, target_transform, is_valid_file, allow_empty
        )
        self.imgs = self.samples
