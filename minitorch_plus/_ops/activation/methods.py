"""The activation methods of ``Tensor``."""

from . import rectifiers, sigmoidal


class ActivationMethods:
    __slots__ = ()

    relu = rectifiers.relu
    relu_ = rectifiers.relu_

    sigmoid = sigmoidal.sigmoid
    sigmoid_ = sigmoidal.sigmoid_
    tanh = sigmoidal.tanh
    tanh_ = sigmoidal.tanh_
