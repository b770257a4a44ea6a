"""Ways to resample an image."""

from __future__ import annotations

from enum import Enum

_PILLOWS_ORDER = ("nearest", "lanczos", "bilinear", "bicubic", "box", "hamming")


class InterpolationMode(Enum):
    """A resampling filter. ``BOX``, ``HAMMING`` and ``LANCZOS`` are for PIL images only."""

    NEAREST = "nearest"
    NEAREST_EXACT = "nearest-exact"
    BILINEAR = "bilinear"
    BICUBIC = "bicubic"
    BOX = "box"
    HAMMING = "hamming"
    LANCZOS = "lanczos"

    @classmethod
    def _of(cls, mode: InterpolationMode | int) -> InterpolationMode:
        if isinstance(mode, cls):
            return mode
        if isinstance(mode, int) and 0 <= mode < len(_PILLOWS_ORDER):
            return cls(_PILLOWS_ORDER[mode])
        raise TypeError(f"interpolation must be an InterpolationMode or Pillow's, not {mode!r}")

    @property
    def _for_pillow(self) -> int:
        return _PILLOWS_ORDER.index(self.value.removesuffix("-exact"))
