"""Reads a PNG file's samples as they are stored, and converts them as libpng does.

Pillow undoes the compression. Its own reader would drop the low byte of 16-bit colours.
"""

from __future__ import annotations

import struct
import zlib
from collections import defaultdict

import numpy as np

from ..._core import Array
from ...vision._pillow import pillow

SIGNATURE = b"\x89PNG\r\n\x1a\n"
_PALETTE = 3
_LAYOUTS = {0: "L", 2: "RGB", _PALETTE: "P", 4: "LA", 6: "RGBA"}  # by the file's colour type
_GREY_WEIGHTS, _GREY_BITS = np.array([9794, 19234, 3740]), 15
_SRGB_GAMMA = 0.45455


def read_png(data: bytes, channels: int) -> tuple[Array, bytes]:
    """The pixels ``(H, W, channels)``, or if that is 0, the file's own; and the EXIF data."""
    chunks = _chunks(data)
    width, height, depth, kind, _, _, interlaced = struct.unpack(">IIBBBBB", chunks[b"IHDR"])

    def unpacked(layout: str, packing: str) -> Array:
        arguments = chunks[b"IDAT"], "zip", packing, interlaced
        return np.atleast_3d(pillow().frombytes(layout, (width, height), *arguments))

    layout = _LAYOUTS[kind]
    if depth < 8:
        pixels = unpacked("P", f"P;{depth}")
        pixels = pixels if kind == _PALETTE else pixels * (255 // (2**depth - 1))
    elif depth == 8:
        pixels = unpacked(layout, layout)
    elif len(layout) < 3:  # its bytes fit in an 8-bit layout of twice the channels
        double = "LA" if layout == "L" else "RGBA"
        pixels = unpacked(double, double).view(">u2").astype(np.uint16)
    else:
        high, low = (unpacked(layout, f"{layout};16{end}") for end in "BL")
        pixels = high.astype(np.uint16) << 8 | low
    if channels and kind == _PALETTE:
        pixels = _palette(chunks)[pixels[..., 0]]
    return _converted(pixels, channels, _gamma(chunks)) if channels else pixels, chunks[b"eXIf"]


def _chunks(data: bytes) -> dict[bytes, bytes]:
    """The contents of each kind of chunk, joined up."""
    parts, at = defaultdict(list), len(SIGNATURE)
    while at < len(data) and b"IEND" not in parts:
        length, name = struct.unpack_from(">I4s", data, at)
        body, (checksum,) = (
            data[at + 8 : at + 8 + length],
            struct.unpack_from(">I", data, at + 8 + length),
        )
        if zlib.crc32(body, zlib.crc32(name)) == checksum:
            parts[name].append(body)
        elif name[:1].isupper():  # the others are optional
            raise ValueError(f"the chunk {name!r} at byte {at} has a wrong checksum")
        at += length + 12
    return defaultdict(bytes, {name: b"".join(bodies) for name, bodies in parts.items()})


def _palette(chunks: dict[bytes, bytes]) -> Array:
    colours = np.frombuffer(chunks[b"PLTE"].ljust(768, b"\0"), np.uint8).reshape(256, 3)
    return np.column_stack([colours, np.frombuffer(chunks[b"tRNS"].ljust(256, b"\xff"), np.uint8)])


def _gamma(chunks: dict[bytes, bytes]) -> float:
    gamma = _SRGB_GAMMA if chunks[b"sRGB"] else int.from_bytes(chunks[b"gAMA"], "big") / 1e5
    return gamma if gamma and abs(gamma - 1) > 0.05 else 1


def _converted(pixels: Array, channels: int, gamma: float) -> Array:
    """Grey or colour for one or three channels; for two or four, with alpha as well."""
    if pixels.shape[2] == channels:
        return pixels
    colour, alpha = np.split(pixels, [3 if pixels.shape[2] > 2 else 1], 2)
    if channels > 2:
        colour = np.broadcast_to(colour, (*pixels.shape[:2], 3))
    elif colour.shape[2] == 3:
        colour = _grey(colour, gamma)
    if not alpha.size:
        alpha = np.full_like(colour[..., :1], np.iinfo(pixels.dtype).max)
    return np.concatenate([colour] if channels % 2 else [colour, alpha], 2)


def _grey(colour: Array, gamma: float) -> Array:
    """A weighted mean, of linear light if the file says how its levels stand for that."""
    top = np.iinfo(colour.dtype).max
    to_light, from_light = (
        ((np.arange(top + 1) / top) ** power * top + 0.5).astype(colour.dtype)
        for power in (1 / gamma, gamma)
    )
    half = 0 if top == 255 and gamma == 1 else 1 << (_GREY_BITS - 1)
    grey = from_light[(to_light[colour] @ _GREY_WEIGHTS + half) >> _GREY_BITS]
    return np.where((colour == colour[..., :1]).all(2), colour[..., 0], grey)[..., None]
