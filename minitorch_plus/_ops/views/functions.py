"""What this family adds to the package's top level."""

from .as_strided import as_strided
from .diagonal import diagonal
from .expand import broadcast_shapes, broadcast_tensors, broadcast_to
from .permute import adjoint, movedim, permute, swapaxes, t, transpose
from .reshape import flatten, ravel, reshape, squeeze, unflatten, unsqueeze
from .slice import chunk, narrow, select, split, split_with_sizes, unbind
from .view_as_complex import view_as_complex
from .view_as_real import imag, real, view_as_real

moveaxis = movedim
swapdims = transpose
__all__ = [
    "adjoint",
    "as_strided",
    "broadcast_shapes",
    "broadcast_tensors",
    "broadcast_to",
    "chunk",
    "diagonal",
    "flatten",
    "imag",
    "moveaxis",
    "movedim",
    "narrow",
    "permute",
    "ravel",
    "real",
    "reshape",
    "select",
    "split",
    "split_with_sizes",
    "squeeze",
    "swapaxes",
    "swapdims",
    "t",
    "transpose",
    "unbind",
    "unflatten",
    "unsqueeze",
    "view_as_complex",
    "view_as_real",
]
