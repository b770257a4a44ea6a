"""What this family adds to ``Tensor``."""

from ..._dispatch import Methods
from . import dlpack, duplication, printing


class InteropMethods(Methods):
    __slots__ = ()

    __repr__ = printing.describe
    __copy__ = duplication.shallow_copy
    __deepcopy__ = duplication.deep_copy
    __reduce_ex__ = duplication.reduce_for_pickle
    __setstate__ = duplication.set_state
    __dlpack__ = dlpack.export
    __dlpack_device__ = dlpack.device_code
