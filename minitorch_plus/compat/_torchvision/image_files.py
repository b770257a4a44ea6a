"""Reads, decodes, encodes and writes images, through Pillow.

A ``mode`` is the number of channels that are wanted, or 0 for those of the file.
"""

from __future__ import annotations

import contextlib
import importlib
import io
import struct
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from ..._core import Array, dtypes
from ..._core.device import device
from ..._ops.exports import from_numpy
from ..._tensor import Tensor
from ...vision._pillow import Image, pillow
from . import png

_ORIENTATION = 0x0112
# For each value of that EXIF tag: whether rows and columns swap, and which axes then flip.
_TURNS = {
    2: (False, [2]),
    3: (False, [1, 2]),
    4: (False, [1]),
    5: (True, []),
    6: (True, [2]),
    7: (True, [1, 2]),
    8: (True, [1]),
}


@contextlib.contextmanager
def _failing_as(message: str) -> Iterator[None]:
    """Programs expect a RuntimeError from a compiled operator."""
    try:
        yield
    except (OSError, ValueError, SyntaxError, LookupError, EOFError, struct.error) as error:
        raise RuntimeError(f"{message}: {error}") from error


def _as_tensor(data: bytes) -> Tensor:
    return from_numpy(np.frombuffer(bytearray(data), np.uint8))


def _as_bytes(data: Tensor) -> bytes:
    if data.dtype is not dtypes.uint8 or data.ndim != 1:
        raise RuntimeError(
            f"Expected a 1-dimensional torch.uint8 tensor of bytes, but got {data.dtype} of shape "
            f"{list(data.shape)}"
        )
    return data.numpy().tobytes()


def read_file(filename: str) -> Tensor:
    """A file's bytes."""
    with _failing_as("read_file"):
        data = Path(filename).read_bytes()
    if not data:
        raise RuntimeError(f"Expected a non empty file, but {filename!r} is empty")
    return _as_tensor(data)


def write_file(filename: str, data: Tensor) -> Tensor:
    """Writes bytes, and returns them."""
    with _failing_as("Error opening output file"):
        Path(filename).write_bytes(_as_bytes(data))
    return data


def _opened(data: Tensor, kind: str) -> Image:
    """Unlike ``Image.open``, a format's own class takes any size, and says what is wrong."""
    pillow()
    plugin = importlib.import_module(f"PIL.{kind}ImagePlugin")
    return getattr(plugin, f"{kind}ImageFile")(io.BytesIO(_as_bytes(data)))


def _check_mode(mode: int, kind: str, *allowed: int) -> None:
    if mode not in allowed:
        raise RuntimeError(f"The provided mode is not supported for {kind} files: {mode}")


def _upright(pixels: Array, exif: bytes = b"") -> Tensor:
    """``(H, W, C)`` as ``(C, H, W)``, turned as the EXIF data say."""
    image, tags = (
        from_numpy(np.require(np.atleast_3d(pixels), None, ["C", "W"])).permute(2, 0, 1),
        {},
    )
    if exif:
        with contextlib.suppress(SyntaxError, struct.error):  # broken notes don't spoil a picture
            (tags := pillow().Exif()).load(exif)
    swap, flips = _TURNS.get(tags.get(_ORIENTATION, 1), (False, []))
    image = image.transpose(1, 2) if swap else image
    return image.flip(flips) if flips else image


def decode_png(data: Tensor, mode: int, apply_exif_orientation: bool = False) -> Tensor:
    """A 16-bit file gives uint16. With mode 0, one with a palette gives the indices."""
    _check_mode(mode, "PNG", *range(5))
    if not (content := _as_bytes(data)).startswith(png.SIGNATURE):
        raise RuntimeError(f"Content is not png! It starts with {content[:8]!r}")
    with _failing_as("The PNG image is corrupt or truncated"):
        pixels, exif = png.read_png(content, mode)
    return _upright(pixels, exif if apply_exif_orientation else b"")


def decode_jpeg(data: Tensor, mode: int, apply_exif_orientation: bool = False) -> Tensor:
    """Grey is the file's own brightness channel."""
    _check_mode(mode, "JPEG", 0, 1, 3)
    with _failing_as("The JPEG image is incomplete or truncated, or corrupt"):
        image = _opened(data, "Jpeg")
        if mode == 1:
            image.draft("L", None)
        if mode:
            image = image.convert("L" if mode == 1 else "RGB")
        # Pillow inverts the inks, which files hold as 255 for none.
        pixels = ~np.array(image) if image.mode == "CMYK" else np.array(image)
    return _upright(pixels, image.info.get("exif", b"") if apply_exif_orientation else b"")


def decode_webp(data: Tensor, mode: int) -> Tensor:
    """Asking for grey gives the file's own channels, as in torchvision."""
    if mode not in (0, 3, 4):
        warnings.warn("WebP images are not converted to grayscale", stacklevel=2)
    with _failing_as("The WebP image is corrupt or truncated"):
        image = _opened(data, "WebP")
        if image.is_animated:
            raise RuntimeError(f"Animated webp files are not supported: {image.n_frames} frames")
        return _upright(np.array(image.convert({3: "RGB", 4: "RGBA"}.get(mode, image.mode))))


def decode_gif(data: Tensor) -> Tensor:
    """``(3, H, W)``, or ``(frames, 3, H, W)`` for an animation. The background fills any gaps."""
    with _failing_as("The GIF image is corrupt or truncated"):
        image, frames = _opened(data, "Gif"), []
        colours = image.global_palette.palette if image.global_palette else b""
        colours = np.frombuffer(colours.ljust(768, b"\0"), np.uint8).reshape(256, 3)
        background = colours[image.info.get("background", 0)]
        for frame in range(image.n_frames):
            image.seek(frame)
            pixels = np.array(image.convert("RGBA"))
            frames.append(np.where(pixels[..., 3:], pixels[..., :3], background))
    return from_numpy(np.stack(frames)).permute(0, 3, 1, 2).squeeze(0)


def decode_image(data: Tensor, mode: int, apply_exif_orientation: bool = False) -> Tensor:
    """Tells the format by the first bytes."""
    start = _as_bytes(data[:12] if data.ndim == 1 else data)
    if start.startswith(b"\xff\xd8\xff"):
        return decode_jpeg(data, mode, apply_exif_orientation)
    if start.startswith(png.SIGNATURE):
        return decode_png(data, mode, apply_exif_orientation)
    if start.startswith((b"GIF87a", b"GIF89a")):
        return decode_gif(data)
    if start.startswith(b"RIFF") and start.endswith(b"WEBP"):
        return decode_webp(data, mode)
    raise RuntimeError(
        "Unsupported image file. Only jpeg, png, webp and gif are currently supported, "
        f"but this starts with {start!r}"
    )


def _encoded(image: Tensor, kind: str, **options: Any) -> Tensor:
    if image.dtype is not dtypes.uint8 or image.ndim != 3 or len(image) not in (1, 3):
        raise RuntimeError(
            "Input tensor dtype should be uint8, and its shape [1 or 3, H, W], but got "
            f"{image.dtype} of shape {list(image.shape)}"
        )
    file, pixels = io.BytesIO(), image.permute(1, 2, 0).squeeze(2).numpy(force=True)
    with _failing_as(f"can't encode an image of shape {list(image.shape)} as {kind}"):
        pillow().fromarray(pixels).save(file, kind, **options)
    return _as_tensor(file.getvalue())


def encode_jpeg(data: Tensor, quality: int) -> Tensor:
    """The bytes of a JPEG file."""
    return _encoded(data, "JPEG", quality=quality)


def encode_png(data: Tensor, compression_level: int) -> Tensor:
    """The bytes of a PNG file."""
    if not 0 <= compression_level <= 9:
        raise RuntimeError(f"Compression level should be between 0 and 9, not {compression_level}")
    return _encoded(data, "PNG", compress_level=compression_level)


def decode_jpegs_to(files: list[Tensor], mode: int, where: device) -> list[Tensor]:
    """Decodes on the CPU, and moves the images to a GPU."""
    return [decode_jpeg(data, mode).to(where) for data in files]


def encode_jpegs(images: list[Tensor], quality: int) -> list[Tensor]:
    """Encodes on the CPU, and moves the bytes to each image's GPU."""
    return [encode_jpeg(image, quality).to(image.device) for image in images]
