"""Dtypes, devices, storages and specs: what a tensor is made of."""

from .arrays import (
    Array as Array,
    Number as Number,
    Shape as Shape,
    namespace as namespace,
    namespace_of as namespace_of,
)
from .coo_array import CooArray as CooArray
from .device import CPU as CPU, META as META
from .spec import (
    HIDDEN as HIDDEN,
    PLAIN as PLAIN,
    SPARSE as SPARSE,
    UNKNOWN as UNKNOWN,
    Spec as Spec,
    spec_of as spec_of,
)
from .symbolic import Symbolic as Symbolic
from .tensor_data import TensorData as TensorData
from .thread_state import state as state
