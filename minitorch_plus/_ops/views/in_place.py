"""Methods that change how a tensor sees its memory, and leave the elements where they are."""

from __future__ import annotations

from typing import Any, cast

from ..._core import memory_format as formats
from ..._core.memory_format import contiguous_format, preserve_format
from ..._dispatch import Tensor, public
from ..._dispatch.graph.accumulate_grad import leaf_edge
from ..._dispatch.graph.view import is_leaf, set_history
from ..._dispatch.graph.writes import check_history_can_change, mark_written
from ..._dispatch.memory import resize, storage_of, take_memory
from ..arguments import Sizes, new_shape
from ..creation.unset import unset_value
from ..forms import Function, named_in_place
from .as_strided import as_strided
from .permute import swapaxes, t, transpose
from .reshape import squeeze, unsqueeze


def _becoming(view: Function) -> Function:
    """The method that turns a tensor into this view of itself."""

    def method(input: Tensor, /, *args: Any, **kwargs: Any) -> Tensor:
        check_history_can_change(input, False)
        viewed = view(input, *args, **kwargs)
        take_memory(input, viewed)
        mark_written(input)
        if viewed._edge is not None:
            set_history(input, viewed._edge)
        elif input._view is None and input._edge is not None and is_leaf(input):
            input._edge = leaf_edge(input)
        return input

    return cast(Function, named_in_place(method, view))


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

    If the storage is too short, it moves to a longer copy whose new elements are not set.

    Args:
        *sizes, size: The new shape, as ints or one sequence.

    Example:
        >>> torch.arange(6).resize_(2, 2)
        tensor([[0, 1],
                [2, 3]])
    """
    shape = new_shape(sizes if size is None else (size,))
    if input.requires_grad:
        raise RuntimeError(f"cannot resize variables that require grad ({list(input.shape)})")
    if memory_format is preserve_format:
        raise RuntimeError(f"resize_ does not support {memory_format}")
    if shape != input._spec.shape or memory_format is not None:
        order = (memory_format or contiguous_format)._order(len(shape))
        had = storage_of(input).nbytes // input.itemsize
        resize(input, input._spec.like(shape, order=order).marked(flip=input._spec.flip))
        gained = storage_of(input).nbytes // input.itemsize - had
        if gained > 0 and (value := unset_value(input._dtype)) is not None:
            as_strided(input, (gained,), (1,), had).fill_(value)
    return input


@public
def resize_as_(
    input: Tensor, the_template: Tensor, *, memory_format: formats.memory_format | None = None
) -> Tensor:
    """``resize_`` to the shape of ``the_template``, and with ``preserve_format`` its format."""
    if memory_format is preserve_format:
        choices = (contiguous_format, formats.channels_last, formats.channels_last_3d)
        memory_format = next(filter(the_template.is_contiguous, choices), contiguous_format)
    return resize_(input, the_template.shape, memory_format=memory_format)
