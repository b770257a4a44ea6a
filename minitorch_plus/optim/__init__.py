r"""Optimizers, which update parameters from their gradients.

In the formulas, :math:`p` is a parameter, :math:`g` its gradient, :math:`\gamma` the learning rate
and :math:`t` the number of the step, from 1. Averages start at zero, and have the shape of their
parameter.

Shared parameters:
    maximize: Whether to climb the gradient instead.
    differentiable: Whether autograd records the step, so that you can differentiate through it.
    foreach, fused, capturable: A hint that changes nothing.
"""

from typing import TYPE_CHECKING as _TYPE_CHECKING

from .. import _exports
from .adadelta import Adadelta as Adadelta
from .adafactor import Adafactor as Adafactor
from .adagrad import Adagrad as Adagrad
from .adam import Adam as Adam
from .adamax import Adamax as Adamax
from .adamw import AdamW as AdamW
from .asgd import ASGD as ASGD
from .lbfgs import LBFGS as LBFGS
from .muon import Muon as Muon
from .nadam import NAdam as NAdam
from .optimizer import Optimizer as Optimizer
from .radam import RAdam as RAdam
from .rmsprop import RMSprop as RMSprop
from .rprop import Rprop as Rprop
from .sgd import SGD as SGD
from .sparse_adam import SparseAdam as SparseAdam

if _TYPE_CHECKING:
    from . import functional as functional, lr_scheduler as lr_scheduler, swa_utils as swa_utils

_exports.publish(__name__)
