"""The padding layers."""

from .... import _exports
from .circular_pad1d import CircularPad1d as CircularPad1d
from .circular_pad2d import CircularPad2d as CircularPad2d
from .circular_pad3d import CircularPad3d as CircularPad3d
from .circular_pad_nd import _CircularPadNd as _CircularPadNd
from .constant_pad1d import ConstantPad1d as ConstantPad1d
from .constant_pad2d import ConstantPad2d as ConstantPad2d
from .constant_pad3d import ConstantPad3d as ConstantPad3d
from .constant_pad_nd import _ConstantPadNd as _ConstantPadNd
from .pad_nd import _PadNd as _PadNd
from .reflection_pad1d import ReflectionPad1d as ReflectionPad1d
from .reflection_pad2d import ReflectionPad2d as ReflectionPad2d
from .reflection_pad3d import ReflectionPad3d as ReflectionPad3d
from .reflection_pad_nd import _ReflectionPadNd as _ReflectionPadNd
from .replication_pad1d import ReplicationPad1d as ReplicationPad1d
from .replication_pad2d import ReplicationPad2d as ReplicationPad2d
from .replication_pad3d import ReplicationPad3d as ReplicationPad3d
from .replication_pad_nd import _ReplicationPadNd as _ReplicationPadNd
from .zero_pad1d import ZeroPad1d as ZeroPad1d
from .zero_pad2d import ZeroPad2d as ZeroPad2d
from .zero_pad3d import ZeroPad3d as ZeroPad3d

_exports.publish(__name__)
