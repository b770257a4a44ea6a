"""The pooling layers."""

from .adaptive_avg_pool1d import AdaptiveAvgPool1d
from .adaptive_avg_pool2d import AdaptiveAvgPool2d
from .adaptive_avg_pool3d import AdaptiveAvgPool3d
from .adaptive_avg_pool_nd import _AdaptiveAvgPoolNd as _AdaptiveAvgPoolNd
from .adaptive_max_pool1d import AdaptiveMaxPool1d
from .adaptive_max_pool2d import AdaptiveMaxPool2d
from .adaptive_max_pool3d import AdaptiveMaxPool3d
from .adaptive_max_pool_nd import _AdaptiveMaxPoolNd as _AdaptiveMaxPoolNd
from .avg_pool1d import AvgPool1d
from .avg_pool2d import AvgPool2d
from .avg_pool3d import AvgPool3d
from .avg_pool_nd import _AvgPoolNd as _AvgPoolNd
from .fractional_max_pool2d import FractionalMaxPool2d
from .fractional_max_pool3d import FractionalMaxPool3d
from .fractional_max_pool_nd import _FractionalMaxPoolNd as _FractionalMaxPoolNd
from .lp_pool1d import LPPool1d
from .lp_pool2d import LPPool2d
from .lp_pool3d import LPPool3d
from .lp_pool_nd import _LPPoolNd as _LPPoolNd
from .max_pool1d import MaxPool1d
from .max_pool2d import MaxPool2d
from .max_pool3d import MaxPool3d
from .max_pool_nd import _MaxPoolNd as _MaxPoolNd
from .max_unpool1d import MaxUnpool1d
from .max_unpool2d import MaxUnpool2d
from .max_unpool3d import MaxUnpool3d
from .max_unpool_nd import _MaxUnpoolNd as _MaxUnpoolNd

__all__ = [
    "AdaptiveAvgPool1d",
    "AdaptiveAvgPool2d",
    "AdaptiveAvgPool3d",
    "AdaptiveMaxPool1d",
    "AdaptiveMaxPool2d",
    "AdaptiveMaxPool3d",
    "AvgPool1d",
    "AvgPool2d",
    "AvgPool3d",
    "FractionalMaxPool2d",
    "FractionalMaxPool3d",
    "LPPool1d",
    "LPPool2d",
    "LPPool3d",
    "MaxPool1d",
    "MaxPool2d",
    "MaxPool3d",
    "MaxUnpool1d",
    "MaxUnpool2d",
    "MaxUnpool3d",
]
