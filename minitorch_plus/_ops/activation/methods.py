"""The activation methods of ``Tensor``."""

from . import rectifiers, shrinkage, sigmoidal


class ActivationMethods:
    __slots__ = ()

    relu = rectifiers.relu
    relu_ = rectifiers.relu_
    prelu = rectifiers.prelu

    hardshrink = shrinkage.hardshrink

    sigmoid = sigmoidal.sigmoid
    sigmoid_ = sigmoidal.sigmoid_
    tanh = sigmoidal.tanh
    tanh_ = sigmoidal.tanh_
