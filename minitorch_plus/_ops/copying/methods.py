"""The methods of ``Tensor`` that copy, convert and overwrite."""

from ..._core import dtypes
from ..._dispatch import Methods
from . import assign, copy
from .view_copies import narrow_copy
from .view_scatter import (
    as_strided_scatter,
    diagonal_scatter,
    fill_diagonal_,
    select_scatter,
    slice_scatter,
)


class CopyingMethods(Methods):
    __slots__ = ()

    dim_order = copy.dim_order
    clone = copy.clone
    contiguous = copy.contiguous
    is_contiguous = copy.is_contiguous
    to = copy.to
    type_as = copy.type_as
    cpu = copy.cpu
    cuda = copy.cuda
    copy_ = assign.copy_
    fill_ = assign.fill_
    zero_ = assign.zero_

    bool = copy.cast_method("bool", dtypes.bool_)
    byte = copy.cast_method("byte", dtypes.uint8)
    char = copy.cast_method("char", dtypes.int8)
    short = copy.cast_method("short", dtypes.int16)
    int = copy.cast_method("int", dtypes.int32)
    long = copy.cast_method("long", dtypes.int64)
    half = copy.cast_method("half", dtypes.float16)
    bfloat16 = copy.cast_method("bfloat16", dtypes.bfloat16)
    float = copy.cast_method("float", dtypes.float32)
    double = copy.cast_method("double", dtypes.float64)
    chalf = copy.cast_method("chalf", dtypes.complex32)
    cfloat = copy.cast_method("cfloat", dtypes.complex64)
    cdouble = copy.cast_method("cdouble", dtypes.complex128)
    select_scatter = select_scatter
    slice_scatter = slice_scatter
    diagonal_scatter = diagonal_scatter
    as_strided_scatter = as_strided_scatter
    fill_diagonal_ = fill_diagonal_
    narrow_copy = narrow_copy
