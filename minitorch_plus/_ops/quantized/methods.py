"""The methods of quantised tensors."""

from ..._dispatch import Methods
from ..attribute import attribute
from . import conversion, moving, parameters


class QuantizedMethods(Methods):
    __slots__ = ()

    is_quantized = attribute(parameters.is_quantized)
    dequantize = conversion.dequantize
    int_repr = conversion.int_repr
    qscheme = parameters.qscheme
    q_scale = parameters.q_scale
    q_zero_point = parameters.q_zero_point
    q_per_channel_scales = parameters.q_per_channel_scales
    q_per_channel_zero_points = parameters.q_per_channel_zero_points
    q_per_channel_axis = parameters.q_per_channel_axis
    _apply_quantized = moving.apply_quantized
