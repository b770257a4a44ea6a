"""For each view, a function such as ``narrow_copy`` that gives the same in memory of its own."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ..._dispatch import Tensor, is_tensor, require_tensor
from ..._dispatch.public import variant
from ..forms import deliver, deliver_all
from ..views import as_strided, diagonal, expand, permute, reshape, slice as slices, unfold
from ..views.view_as_complex import view_as_complex
from ..views.view_as_real import view_as_real
from .copy import row_major_copy


def _copying(name: str, view: Callable[..., Any]) -> Callable[..., Any]:
    def function(input: Tensor, *args: Any, out: Any = None, **kwargs: Any) -> Any:
        require_tensor(input, f"{name}_copy")
        viewed = view(input, *args, **kwargs)
        if is_tensor(viewed):
            return deliver(row_major_copy(viewed), out)
        return deliver_all(tuple([row_major_copy(v) for v in viewed]), out)

    doc = f"Like ``{name}``, but gives a contiguous copy in place of a view."
    return variant(function, view, f"{name}_copy", doc, out=True)


def _narrow(input: Tensor, dim: int, start: int, length: int) -> Tensor:
    if 0 < input.ndim <= dim:  # for the view, it is an IndexError
        raise RuntimeError(f"Dimension {dim} out of range for shape {list(input.shape)}")
    return slices.narrow(input, dim, start, length)


as_strided_copy = _copying("as_strided", as_strided.as_strided)
diagonal_copy = _copying("diagonal", diagonal.diagonal)
expand_copy = _copying("expand", expand.expand)
narrow_copy = _copying("narrow", _narrow)
permute_copy = _copying("permute", permute.permute)
select_copy = _copying("select", slices.select)
split_copy = _copying("split", slices.split_method)
split_with_sizes_copy = _copying("split_with_sizes", slices.split_with_sizes)
squeeze_copy = _copying("squeeze", reshape.squeeze)
t_copy = _copying("t", permute.t)
transpose_copy = _copying("transpose", permute.transpose)
unbind_copy = _copying("unbind", slices.unbind)
unfold_copy = _copying("unfold", unfold.unfold)
unsqueeze_copy = _copying("unsqueeze", reshape.unsqueeze)
view_as_complex_copy = _copying("view_as_complex", view_as_complex)
view_as_real_copy = _copying("view_as_real", view_as_real)
view_copy = _copying("view", reshape.view)
