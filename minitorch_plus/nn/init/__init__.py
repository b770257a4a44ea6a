"""Ways to fill a parameter. Each works in place, outside autograd, and returns the tensor.

Shared parameters:
    tensor: What to fill. It may require a gradient.
    generator: The ``Generator`` to draw from; by default the device's own.
"""

from ... import _exports
from .fixed import constant_, dirac_, eye_, ones_, zeros_
from .sampled import normal_, orthogonal_, sparse_, trunc_normal_, uniform_
from .scaled import (
    _calculate_correct_fan as _calculate_correct_fan,
    _calculate_fan_in_and_fan_out as _calculate_fan_in_and_fan_out,
    calculate_gain,
    kaiming_normal_,
    kaiming_uniform_,
    xavier_normal_,
    xavier_uniform_,
)

__all__ = [
    "calculate_gain",
    "constant_",
    "dirac_",
    "eye_",
    "kaiming_normal_",
    "kaiming_uniform_",
    "normal_",
    "ones_",
    "orthogonal_",
    "sparse_",
    "trunc_normal_",
    "uniform_",
    "xavier_normal_",
    "xavier_uniform_",
    "zeros_",
]

# The names that they had before the trailing underscore, which old programs still use.
constant, dirac, eye = constant_, dirac_, eye_
normal, orthogonal, sparse, uniform = normal_, orthogonal_, sparse_, uniform_
kaiming_normal, kaiming_uniform = kaiming_normal_, kaiming_uniform_
xavier_normal, xavier_uniform = xavier_normal_, xavier_uniform_

_exports.publish(__name__)
