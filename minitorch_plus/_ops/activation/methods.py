"""The activation methods of ``Tensor``."""

from ..._dispatch import Methods
from . import rectifiers, shrinkage, sigmoidal


class ActivationMethods(Methods):
    __slots__ = ()

    relu = rectifiers.relu
    relu_ = rectifiers.relu_
    prelu = rectifiers.prelu

    hardshrink = shrinkage.hardshrink

    sigmoid = sigmoidal.sigmoid
    sigmoid_ = sigmoidal.sigmoid_
    tanh = sigmoidal.tanh
    tanh_ = sigmoidal.tanh_
