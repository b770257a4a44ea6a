"""The pooling layers."""

from .... import _exports
from .adaptive_avg_pool1d import AdaptiveAvgPool1d as AdaptiveAvgPool1d
from .adaptive_avg_pool2d import AdaptiveAvgPool2d as AdaptiveAvgPool2d
from .adaptive_avg_pool3d import AdaptiveAvgPool3d as AdaptiveAvgPool3d
from .adaptive_avg_pool_nd import _AdaptiveAvgPoolNd as _AdaptiveAvgPoolNd
from .adaptive_max_pool1d import AdaptiveMaxPool1d as AdaptiveMaxPool1d
from .adaptive_max_pool2d import AdaptiveMaxPool2d as AdaptiveMaxPool2d
from .adaptive_max_pool3d import AdaptiveMaxPool3d as AdaptiveMaxPool3d
from .adaptive_max_pool_nd import _AdaptiveMaxPoolNd as _AdaptiveMaxPoolNd
from .avg_pool1d import AvgPool1d as AvgPool1d
from .avg_pool2d import AvgPool2d as AvgPool2d
from .avg_pool3d import AvgPool3d as AvgPool3d
from .avg_pool_nd import _AvgPoolNd as _AvgPoolNd
from .fractional_max_pool2d import FractionalMaxPool2d as FractionalMaxPool2d
from .fractional_max_pool3d import FractionalMaxPool3d as FractionalMaxPool3d
from .fractional_max_pool_nd import _FractionalMaxPoolNd as _FractionalMaxPoolNd
from .lp_pool1d import LPPool1d as LPPool1d
from .lp_pool2d import LPPool2d as LPPool2d
from .lp_pool3d import LPPool3d as LPPool3d
from .lp_pool_nd import _LPPoolNd as _LPPoolNd
from .max_pool1d import MaxPool1d as MaxPool1d
from .max_pool2d import MaxPool2d as MaxPool2d
from .max_pool3d import MaxPool3d as MaxPool3d
from .max_pool_nd import _MaxPoolNd as _MaxPoolNd
from .max_unpool1d import MaxUnpool1d as MaxUnpool1d
from .max_unpool2d import MaxUnpool2d as MaxUnpool2d
from .max_unpool3d import MaxUnpool3d as MaxUnpool3d
from .max_unpool_nd import _MaxUnpoolNd as _MaxUnpoolNd

_exports.publish(__name__)
