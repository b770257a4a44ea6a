"""What a quantised tensor says about its scales and zero points."""

from __future__ import annotations

from ..._core.dtype import QUANTIZED
from ..._dispatch import Tensor, public
from ..._dispatch.memory import adopt
from .qscheme import qscheme as Scheme
from .quantized_storage import quantizer_of
from .quantizer import Quantizer


def is_quantized(input: Tensor) -> bool:
    """Whether the dtype is ``qint8``, ``quint8`` or ``qint32``."""
    return input._dtype._category == QUANTIZED


def qscheme(input: Tensor) -> Scheme:
    """How the tensor was quantised."""
    return quantizer_of(input).scheme


def _quantizer(input: Tensor, by_channel: bool) -> Quantizer:
    quantizer = quantizer_of(input)
    if by_channel == (quantizer.axis is None):
        wanted = "channel" if by_channel else "tensor"
        raise RuntimeError(f"expected a tensor quantised per {wanted}, not {quantizer.scheme}")
    return quantizer


@public
def q_scale(input: Tensor) -> float:
    """The scale of a tensor that was quantised as a whole."""
    return float(_quantizer(input, False).scales)


@public
def q_zero_point(input: Tensor) -> int:
    """The integer that stands for zero, in a tensor that was quantised as a whole."""
    return int(_quantizer(input, False).zero_points)


@public
def q_per_channel_scales(input: Tensor) -> Tensor:
    """The scale of each channel."""
    return adopt(_quantizer(input, True).scales).clone()


@public
def q_per_channel_zero_points(input: Tensor) -> Tensor:
    """The zero point of each channel."""
    return adopt(_quantizer(input, True).zero_points).clone()


@public
def q_per_channel_axis(input: Tensor) -> int:
    """The dimension along which the channels lie."""
    return _quantizer(input, True).axis or 0
