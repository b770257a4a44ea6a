"""What this family adds to the package's top level."""

from .as_strided import as_strided
from .expand import broadcast_to
from .permute import adjoint, permute, t, transpose
from .reshape import flatten, reshape, squeeze, unflatten, unsqueeze
from .slice import chunk, narrow, select, split, split_with_sizes, unbind
from .view_as_complex import view_as_complex
from .view_as_real import imag, real, view_as_real

__all__ = [
    "adjoint",
    "as_strided",
    "broadcast_to",
    "chunk",
    "flatten",
    "imag",
    "narrow",
    "permute",
    "real",
    "reshape",
    "select",
    "split",
    "split_with_sizes",
    "squeeze",
    "t",
    "transpose",
    "unbind",
    "unflatten",
    "unsqueeze",
    "view_as_complex",
    "view_as_real",
]
