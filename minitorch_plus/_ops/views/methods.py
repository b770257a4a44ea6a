"""The methods of ``Tensor`` that give views."""

from __future__ import annotations

from ..._dispatch import Methods
from ..attribute import attribute
from .as_strided import as_strided
from .diagonal import diagonal
from .expand import broadcast_to, expand, expand_as, sum_to_size
from .in_place import (
    as_strided_,
    resize_,
    resize_as_,
    squeeze_,
    swapaxes_,
    t_,
    transpose_,
    unsqueeze_,
)
from .permute import (
    adjoint,
    hermitian,
    movedim,
    permute,
    reverse_dims,
    swapaxes,
    t,
    transpose,
    transpose_matrices,
)
from .reshape import (
    flatten,
    ravel,
    reshape,
    reshape_as,
    squeeze,
    unflatten,
    unsqueeze,
    view,
    view_as,
)
from .sections import (
    dsplit,
    hsplit,
    tensor_split,
    unsafe_chunk,
    unsafe_split,
    unsafe_split_with_sizes,
    vsplit,
)
from .slice import chunk, narrow, select, split_method, split_with_sizes, unbind
from .unfold import unfold
from .view_as_complex import view_as_complex
from .view_as_real import imag, real


class ViewMethods(Methods):
    __slots__ = ()

    T = attribute(reverse_dims)
    mT = attribute(transpose_matrices)
    H = attribute(hermitian)
    mH = attribute(adjoint)
    real = attribute(real, writable=True)
    imag = attribute(imag, writable=True)
    split = split_method
    _view_as_complex = view_as_complex
    adjoint = adjoint
    as_strided = as_strided
    broadcast_to = broadcast_to
    chunk = chunk
    expand = expand
    expand_as = expand_as
    flatten = flatten
    narrow = narrow
    permute = permute
    reshape = reshape
    reshape_as = reshape_as
    select = select
    split_with_sizes = split_with_sizes
    squeeze = squeeze
    sum_to_size = sum_to_size
    t = t
    transpose = transpose
    unbind = unbind
    unflatten = unflatten
    unsqueeze = unsqueeze
    view = view
    view_as = view_as
    diagonal = diagonal
    unfold = unfold
    movedim = movedim
    moveaxis = movedim
    swapaxes = swapaxes
    swapdims = transpose
    ravel = ravel
    tensor_split = tensor_split
    hsplit = hsplit
    vsplit = vsplit
    dsplit = dsplit
    as_strided_ = as_strided_
    squeeze_ = squeeze_
    swapaxes_ = swapaxes_
    swapdims_ = transpose_
    t_ = t_
    transpose_ = transpose_
    unsqueeze_ = unsqueeze_
    resize_ = resize_
    resize_as_ = resize_as_
    unsafe_chunk = unsafe_chunk
    unsafe_split = unsafe_split
    unsafe_split_with_sizes = unsafe_split_with_sizes
