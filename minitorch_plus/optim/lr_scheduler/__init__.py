r"""Schedulers, which change an optimizer's learning rates as training goes on.

In the formulas, :math:`\eta_t` is the rate after :math:`t` calls of ``step``, and :math:`\eta_0`
the optimizer's own.
"""

from ... import _exports
from .chained_scheduler import ChainedScheduler as ChainedScheduler
from .constant_lr import ConstantLR as ConstantLR
from .cosine_annealing_lr import CosineAnnealingLR as CosineAnnealingLR
from .cosine_annealing_warm_restarts import (
    CosineAnnealingWarmRestarts as CosineAnnealingWarmRestarts,
)
from .cyclic_lr import CyclicLR as CyclicLR
from .exponential_lr import ExponentialLR as ExponentialLR
from .lambda_lr import LambdaLR as LambdaLR
from .linear_lr import LinearLR as LinearLR
from .lr_scheduler import LRScheduler as LRScheduler
from .multi_step_lr import MultiStepLR as MultiStepLR
from .multiplicative_lr import MultiplicativeLR as MultiplicativeLR
from .one_cycle_lr import OneCycleLR as OneCycleLR
from .polynomial_lr import PolynomialLR as PolynomialLR
from .reduce_lr_on_plateau import ReduceLROnPlateau as ReduceLROnPlateau
from .sequential_lr import SequentialLR as SequentialLR
from .step_lr import StepLR as StepLR

_LRScheduler = LRScheduler  # the older name, which many programs still subclass

_exports.publish(__name__)
