"""What this family adds to the package's top level."""

from .as_strided import as_strided
from .at_least import atleast_1d, atleast_2d, atleast_3d
from .diagonal import diagonal
from .expand import broadcast_shapes, broadcast_tensors, broadcast_to
from .in_place import as_strided_, resize_as_
from .permute import adjoint, movedim, permute, swapaxes, t, transpose
from .reshape import flatten, ravel, reshape, squeeze, unflatten, unsqueeze
from .sections import (
    dsplit,
    hsplit,
    tensor_split,
    unsafe_chunk,
    unsafe_split,
    unsafe_split_with_sizes,
    vsplit,
)
from .slice import chunk, narrow, select, split, split_with_sizes, unbind
from .view_as_complex import view_as_complex
from .view_as_real import imag, real, view_as_real

moveaxis = movedim
swapdims = transpose
__all__ = [
    "adjoint",
    "as_strided",
    "as_strided_",
    "atleast_1d",
    "atleast_2d",
    "atleast_3d",
    "broadcast_shapes",
    "broadcast_tensors",
    "broadcast_to",
    "chunk",
    "diagonal",
    "dsplit",
    "flatten",
    "hsplit",
    "imag",
    "moveaxis",
    "movedim",
    "narrow",
    "permute",
    "ravel",
    "real",
    "reshape",
    "resize_as_",
    "select",
    "split",
    "split_with_sizes",
    "squeeze",
    "swapaxes",
    "swapdims",
    "t",
    "tensor_split",
    "transpose",
    "unbind",
    "unflatten",
    "unsafe_chunk",
    "unsafe_split",
    "unsafe_split_with_sizes",
    "unsqueeze",
    "view_as_complex",
    "view_as_real",
    "vsplit",
]
