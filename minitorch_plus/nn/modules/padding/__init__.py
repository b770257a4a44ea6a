"""The padding layers."""

from .circular_pad1d import CircularPad1d
from .circular_pad2d import CircularPad2d
from .circular_pad3d import CircularPad3d
from .circular_pad_nd import _CircularPadNd as _CircularPadNd
from .constant_pad1d import ConstantPad1d
from .constant_pad2d import ConstantPad2d
from .constant_pad3d import ConstantPad3d
from .constant_pad_nd import _ConstantPadNd as _ConstantPadNd
from .pad_nd import _PadNd as _PadNd
from .reflection_pad1d import ReflectionPad1d
from .reflection_pad2d import ReflectionPad2d
from .reflection_pad3d import ReflectionPad3d
from .reflection_pad_nd import _ReflectionPadNd as _ReflectionPadNd
from .replication_pad1d import ReplicationPad1d
from .replication_pad2d import ReplicationPad2d
from .replication_pad3d import ReplicationPad3d
from .replication_pad_nd import _ReplicationPadNd as _ReplicationPadNd
from .zero_pad1d import ZeroPad1d
from .zero_pad2d import ZeroPad2d
from .zero_pad3d import ZeroPad3d

__all__ = [
    "CircularPad1d",
    "CircularPad2d",
    "CircularPad3d",
    "ConstantPad1d",
    "ConstantPad2d",
    "ConstantPad3d",
    "ReflectionPad1d",
    "ReflectionPad2d",
    "ReflectionPad3d",
    "ReplicationPad1d",
    "ReplicationPad2d",
    "ReplicationPad3d",
    "ZeroPad1d",
    "ZeroPad2d",
    "ZeroPad3d",
]
