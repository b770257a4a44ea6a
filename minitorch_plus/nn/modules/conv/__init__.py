"""The convolution layers."""

from ._conv_nd import _ConvNd as _ConvNd
from ._conv_transpose_nd import _ConvTransposeNd as _ConvTransposeNd
from .conv1d import Conv1d
from .conv2d import Conv2d
from .conv3d import Conv3d
from .conv_transpose1d import ConvTranspose1d
from .conv_transpose2d import ConvTranspose2d
from .conv_transpose3d import ConvTranspose3d
from .lazy_conv1d import LazyConv1d
from .lazy_conv2d import LazyConv2d
from .lazy_conv3d import LazyConv3d
from .lazy_conv_transpose1d import LazyConvTranspose1d
from .lazy_conv_transpose2d import LazyConvTranspose2d
from .lazy_conv_transpose3d import LazyConvTranspose3d

__all__ = [
    "Conv1d",
    "Conv2d",
    "Conv3d",
    "ConvTranspose1d",
    "ConvTranspose2d",
    "ConvTranspose3d",
    "LazyConv1d",
    "LazyConv2d",
    "LazyConv3d",
    "LazyConvTranspose1d",
    "LazyConvTranspose2d",
    "LazyConvTranspose3d",
]
