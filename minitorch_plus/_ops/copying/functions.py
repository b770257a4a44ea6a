"""What this family adds to the package's top level."""

from .assign import fill, fill_, zero_
from .copy import clone
from .view_copies import (
    as_strided_copy,
    diagonal_copy,
    expand_copy,
    narrow_copy,
    permute_copy,
    select_copy,
    split_copy,
    split_with_sizes_copy,
    squeeze_copy,
    t_copy,
    transpose_copy,
    unbind_copy,
    unfold_copy,
    unsqueeze_copy,
    view_as_complex_copy,
    view_as_real_copy,
    view_copy,
)
from .view_scatter import as_strided_scatter, diagonal_scatter, select_scatter, slice_scatter

__all__ = [
    "as_strided_copy",
    "as_strided_scatter",
    "clone",
    "diagonal_copy",
    "diagonal_scatter",
    "expand_copy",
    "fill",
    "fill_",
    "narrow_copy",
    "permute_copy",
    "select_copy",
    "select_scatter",
    "slice_scatter",
    "split_copy",
    "split_with_sizes_copy",
    "squeeze_copy",
    "t_copy",
    "transpose_copy",
    "unbind_copy",
    "unfold_copy",
    "unsqueeze_copy",
    "view_as_complex_copy",
    "view_as_real_copy",
    "view_copy",
    "zero_",
]
