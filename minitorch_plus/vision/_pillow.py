"""Pillow is optional, so it is imported only when an image is made or read."""

import importlib
import sys
from typing import Any, TypeAlias

Image: TypeAlias = Any  # a PIL image, or where a docstring says so, a tensor


def pillow() -> Any:
    """The module ``PIL.Image``."""
    try:
        return importlib.import_module("PIL.Image")
    except ImportError as error:
        raise ImportError("images need Pillow: pip install 'minitorch_plus[vision]'") from error


def is_pil_image(value: object) -> bool:
    """Whether this is a PIL image. Asking doesn't import Pillow."""
    module = sys.modules.get("PIL.Image")
    return module is not None and isinstance(value, module.Image)
