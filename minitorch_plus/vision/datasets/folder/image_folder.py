"""Images, with a folder for each class."""

from __future__ import annotations

import importlib
import os
from collections.abc import Callable
from typing import Any

import numpy as np

from ..._pillow import Image, pillow
from ..vision import Root, Transform
from .dataset_folder import DatasetFolder, has_file_allowed_extension

IMG_EXTENSIONS = (".jpg", ".jpeg", ".png", ".ppm", ".bmp", ".pgm", ".tif", ".tiff", ".webp")


def is_image_file(filename: str) -> bool:
    """Whether a name has one of ``IMG_EXTENSIONS``."""
    return has_file_allowed_extension(filename, IMG_EXTENSIONS)


def pil_loader(path: Root) -> Image:
    """The image in a file, in 8-bit RGB, and turned as its EXIF data say."""
    source = os.path.expanduser(path) if isinstance(path, str | os.PathLike) else path
    with pillow().open(source) as opened:
        image = importlib.import_module("PIL.ImageOps").exif_transpose(opened)
        # Pillow gives some 16-bit formats 32 bits, and clips them all when it converts.
        if image.mode.startswith("I;16") or (image.mode == "I" and opened.format != "TIFF"):
            image = pillow().fromarray(np.rint(np.asarray(image) / 257).astype(np.uint8))
        elif image.mode in ("I", "F") and (most := image.getextrema()[1]) > 255:
            raise ValueError(
                f"{path} has 32-bit pixels of up to {most}, and doesn't say which is white; "
                "give the data set a loader that scales them"
            )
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
