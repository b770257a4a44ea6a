"""Functions with an inverse and a known Jacobian."""

from ... import _exports
from ._abs import AbsTransform as AbsTransform
from ._affine import AffineTransform as AffineTransform
from ._cat import CatTransform as CatTransform
from ._compose import ComposeTransform as ComposeTransform, identity_transform as identity_transform
from ._corr_cholesky import CorrCholeskyTransform as CorrCholeskyTransform
from ._cumulative_distribution import (
    CumulativeDistributionTransform as CumulativeDistributionTransform,
)
from ._exp import ExpTransform as ExpTransform
from ._independent import IndependentTransform as IndependentTransform
from ._inverse import InverseTransform as _InverseTransform  # noqa: F401  (pickles name it)
from ._lower_cholesky import LowerCholeskyTransform as LowerCholeskyTransform
from ._positive_definite import PositiveDefiniteTransform as PositiveDefiniteTransform
from ._power import PowerTransform as PowerTransform
from ._reshape import ReshapeTransform as ReshapeTransform
from ._sigmoid import SigmoidTransform as SigmoidTransform
from ._softmax import SoftmaxTransform as SoftmaxTransform
from ._softplus import SoftplusTransform as SoftplusTransform
from ._stack import StackTransform as StackTransform
from ._stick_breaking import StickBreakingTransform as StickBreakingTransform
from ._tanh import TanhTransform as TanhTransform
from ._transform import Transform as Transform

_exports.publish(__name__)
