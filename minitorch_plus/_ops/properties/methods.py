"""The methods of ``Tensor`` that describe it, and turn it into Python's objects."""

from ..._dispatch import Methods, is_sparse
from ..attribute import attribute
from . import geometry, python_values


class PropertyMethods(Methods):
    __slots__ = ()

    # Scripts ask about kinds of tensor that don't exist here.
    is_mps = is_xpu = is_xla = is_mkldnn = is_nested = is_sparse_csr = False

    is_meta = attribute(geometry.is_meta)
    is_sparse = attribute(is_sparse)
    shape = attribute(geometry.shape)
    ndim = attribute(geometry.dim)
    itemsize = attribute(geometry.element_size)
    nbytes = attribute(geometry.nbytes)
    dim = ndimension = geometry.dim
    numel = nelement = geometry.numel
    size = geometry.size
    stride = geometry.stride
    storage_offset = geometry.storage_offset
    data_ptr = geometry.data_ptr
    element_size = geometry.element_size
    is_floating_point = geometry.is_floating_point
    is_complex = geometry.is_complex
    is_signed = geometry.is_signed
    is_same_size = geometry.is_same_size
    is_set_to = geometry.is_set_to
    get_device = geometry.get_device
    names = attribute(geometry.names)
    is_nonzero = python_values.is_nonzero
    apply_ = python_values.apply_
    map_ = python_values.map_
    item = python_values.item
    tolist = python_values.tolist
    numpy = python_values.numpy

    __len__ = geometry.length
    __array__ = python_values.as_array
    __array_wrap__ = python_values.wrap_numpy_result
    __bool__ = python_values.is_nonzero
    __contains__ = python_values.contains
    __reversed__ = python_values.reverse
    __int__ = python_values.to_int
    __float__ = python_values.to_float
    __complex__ = python_values.to_complex
    __index__ = python_values.to_index
    __iter__ = python_values.iterate
    __format__ = python_values.formatted
