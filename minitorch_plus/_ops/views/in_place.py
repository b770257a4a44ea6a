"""Methods that change how a tensor sees its memory, and leave the elements where they are."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from ...core import memory_format as formats
from ...core.arrays import namespace
from ...core.memory_format import contiguous_format, preserve_format
from ...core.storage import Storage
from ...core.strides import contiguous_strides, inverse_permutation
from ...engine.accumulate_grad import leaf_edge
from ...engine.view import is_leaf, set_history
from ...engine.writes import check_history_can_change, mark_written
from ...kernels import allocation
from ..arguments import Sizes, new_shape, require_tensor, tensor_function
from ..forms import named_in_place
from .as_strided import as_strided
from .permute import swapaxes, t, transpose
from .reshape import squeeze, unsqueeze

if TYPE_CHECKING:
    from ..._tensor import Tensor


def _becoming(view: Callable[..., Tensor]) -> Callable[..., Tensor]:
    """The method that turns a tensor into this view of itself."""

    def method(input: Tensor, /, *args: Any, **kwargs: Any) -> Tensor:
        check_history_can_change(input, False)
        viewed = view(input, *args, **kwargs)
        input._data, input._storage = viewed._data, viewed._shared_storage()
        mark_written(input)
        if viewed._edge is not None:
            set_history(input, viewed._edge)
        elif input._view is None and input._edge is not None and is_leaf(input):
            input._edge = leaf_edge(input)
        return input

    return named_in_place(method, view)


as_strided_ = _becoming(as_strided)
squeeze_ = _becoming(squeeze)
swapaxes_ = _becoming(swapaxes)
t_ = _becoming(t)
transpose_ = _becoming(transpose)
unsqueeze_ = _becoming(unsqueeze)


def resize_(
    input: Tensor,
    *sizes: Sizes,
    size: Sizes | None = None,
    memory_format: formats.memory_format | None = None,
) -> Tensor:
    """Gives the tensor a new shape over its storage, read in order from its first element.

    If the storage is too short, the tensor moves to a longer copy whose new elements are not set,
    and stops sharing memory with its views.
    """
    shape = new_shape(sizes if size is None else (size,))
    if input.requires_grad:
        raise RuntimeError(f"cannot resize variables that require grad ({list(input.shape)})")
    if memory_format is preserve_format:
        raise RuntimeError(f"resize_ does not support {memory_format}")
    old = input._array
    if shape == old.shape and memory_format is None:
        return input
    order = (memory_format or contiguous_format)._order(len(shape))
    storage = input._shared_storage()
    offset, block = storage.byte_offset(old), storage.bytes()
    needed = offset + math.prod(shape) * old.itemsize
    if needed > block.size:
        longer = allocation.empty((needed,), block.dtype, namespace(block))
        longer[: block.size] = block
        storage = input._storage = Storage(longer)
        input._view = None
    steps = contiguous_strides([shape[dim] for dim in order])
    strides = [steps[place] * old.itemsize for place in inverse_permutation(order)]
    input._data = storage.view(old.dtype, shape, strides, offset)
    mark_written(input)
    return input


@tensor_function
def resize_as_(
    input: Tensor, the_template: Tensor, *, memory_format: formats.memory_format | None = None
) -> Tensor:
    """``resize_`` to the shape of ``the_template``, and with ``preserve_format`` its format."""
    require_tensor(the_template, "resize_as_", "the_template")
    if memory_format is preserve_format:
        choices = (contiguous_format, formats.channels_last, formats.channels_last_3d)
        memory_format = next(filter(the_template.is_contiguous, choices), contiguous_format)
    return resize_(input, the_template.shape, memory_format=memory_format)
