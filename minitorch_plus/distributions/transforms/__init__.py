"""Functions with an inverse and a known Jacobian."""

from ._abs import AbsTransform
from ._affine import AffineTransform
from ._compose import ComposeTransform, identity_transform
from ._exp import ExpTransform
from ._independent import IndependentTransform
from ._lower_cholesky import LowerCholeskyTransform
from ._power import PowerTransform
from ._sigmoid import SigmoidTransform
from ._softmax import SoftmaxTransform
from ._softplus import SoftplusTransform
from ._stick_breaking import StickBreakingTransform
from ._tanh import TanhTransform
from ._transform import Transform

__all__ = [
    "AbsTransform",
    "AffineTransform",
    "ComposeTransform",
    "ExpTransform",
    "IndependentTransform",
    "LowerCholeskyTransform",
    "PowerTransform",
    "SigmoidTransform",
    "SoftmaxTransform",
    "SoftplusTransform",
    "StickBreakingTransform",
    "TanhTransform",
    "Transform",
    "identity_transform",
]
