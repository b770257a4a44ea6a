"""Between tensors and PIL images."""

from typing import Any

import numpy as np

from .... import Tensor, from_numpy, get_default_dtype, uint8
from ..._pillow import Image, is_pil_image, pillow

_MODES = {1: ("L",), 2: ("LA",), 3: ("RGB", "YCbCr", "HSV"), 4: ("RGBA", "CMYK", "RGBX")}
_DEEP_MODES = {"I;16": np.int16, "I": np.int32, "F": np.float32}


def to_tensor(pic: Image) -> Tensor:
    """A PIL image or an ``(H, W, C)`` array as a ``(C, H, W)`` tensor, with bytes put in [0, 1]."""
    if is_pil_image(pic):
        pixels = np.array(pic.convert("L") if pic.mode == "1" else pic, _DEEP_MODES.get(pic.mode))
    elif isinstance(pic, np.ndarray):
        pixels = pic
    else:
        raise TypeError(f"pic should be PIL Image or ndarray, not {type(pic)}")
    image = from_numpy(np.ascontiguousarray(_channels_last(pixels).transpose(2, 0, 1)))
    return image.to(get_default_dtype()) / 255 if image.dtype is uint8 else image


def pil_to_tensor(pic: Image) -> Tensor:
    """A copy of a PIL image as a ``(C, H, W)`` tensor, with its values as they are."""
    if not is_pil_image(pic):
        raise TypeError(f"pic should be PIL Image, not {type(pic)}")
    pixels = _channels_last(np.array(pic))
    return from_numpy(pixels != 0 if pic.mode == "1" else pixels).permute(2, 0, 1)


def to_pil_image(pic: Any, mode: str | None = None) -> Image:
    """A ``(C, H, W)`` tensor or an ``(H, W, C)`` array as a PIL image.

    Floats in [0, 1] become bytes, unless ``mode`` is ``"F"``. By default the mode follows from the
    channels and the dtype.
    """
    if isinstance(pic, Tensor):
        pic = (pic.permute(1, 2, 0) if pic.ndim == 3 else pic).detach().cpu().numpy()
    elif not isinstance(pic, np.ndarray):
        raise TypeError(f"pic should be Tensor or ndarray, not {type(pic)}")
    pixels = _channels_last(pic)
    height, width, channels = pixels.shape
    if channels not in _MODES:
        raise ValueError(f"pic should have 1 to 4 channels, not {channels}")
    if pixels.dtype.kind == "f" and mode != "F":
        with np.errstate(invalid="ignore"):
            pixels = (pixels * 255).astype(np.uint8)
    deep = [name for name, dtype in _DEEP_MODES.items() if pixels.dtype == dtype and channels == 1]
    modes = _MODES[channels] if pixels.dtype == np.uint8 else deep
    if not modes:
        raise TypeError(f"no image has {channels} channels of {pixels.dtype}")
    if mode is not None and mode not in modes:
        raise ValueError(f"{channels} channels of {pixels.dtype} fit modes {modes}, not {mode!r}")
    return pillow().frombytes(mode or modes[0], (width, height), pixels.tobytes())


def _channels_last(pixels: Any) -> Any:
    if pixels.ndim not in (2, 3):
        raise ValueError(f"pic should have 2 or 3 dimensions, not shape {list(pixels.shape)}")
    return np.atleast_3d(pixels)
