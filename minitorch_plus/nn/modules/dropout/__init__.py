"""The dropout layers."""

from .alpha_dropout import AlphaDropout
from .dropout import Dropout
from .dropout1d import Dropout1d
from .dropout2d import Dropout2d
from .dropout3d import Dropout3d
from .dropout_nd import _DropoutNd as _DropoutNd
from .feature_alpha_dropout import FeatureAlphaDropout

__all__ = ["AlphaDropout", "Dropout", "Dropout1d", "Dropout2d", "Dropout3d", "FeatureAlphaDropout"]
