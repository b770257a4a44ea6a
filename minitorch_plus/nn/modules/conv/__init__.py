"""The convolution layers."""

from .... import _exports
from ._conv_nd import _ConvNd as _ConvNd
from ._conv_transpose_nd import _ConvTransposeNd as _ConvTransposeNd
from .conv1d import Conv1d as Conv1d
from .conv2d import Conv2d as Conv2d
from .conv3d import Conv3d as Conv3d
from .conv_transpose1d import ConvTranspose1d as ConvTranspose1d
from .conv_transpose2d import ConvTranspose2d as ConvTranspose2d
from .conv_transpose3d import ConvTranspose3d as ConvTranspose3d
from .lazy_conv1d import LazyConv1d as LazyConv1d
from .lazy_conv2d import LazyConv2d as LazyConv2d
from .lazy_conv3d import LazyConv3d as LazyConv3d
from .lazy_conv_transpose1d import LazyConvTranspose1d as LazyConvTranspose1d
from .lazy_conv_transpose2d import LazyConvTranspose2d as LazyConvTranspose2d
from .lazy_conv_transpose3d import LazyConvTranspose3d as LazyConvTranspose3d

_exports.publish(__name__)
