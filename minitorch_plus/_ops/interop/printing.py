"""A tensor as text."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from ..._core import Array, dtypes
from ..._core.dtype import dtype
from ..._core.dtypes import dtype_of, get_default_dtype
from ..._dispatch import Tensor, is_sparse
from ..._dispatch.memory import read
from ..._kernels.transfer import to_host
from ..sparse.entries import entry_count, parts
from . import print_options
from .number_format import NumberFormat


def describe(input: Tensor) -> str:
    """The elements, followed by whatever about the tensor can't be told from them."""
    return described(input, None)


def described(input: Tensor, contents: str | None) -> str:
    """``describe``, with this text in place of a dense tensor's elements, if it is given."""
    ours = type(input).__module__.partition(".")[0] in (__name__.partition(".")[0], "torch")
    opening = f"{'tensor' if ours else type(input).__name__}("
    indent, spec = len(opening), input._spec
    size, kind = f"size={spec.shape}", f"dtype={input._dtype}"
    notes = [] if input.is_cpu else [f"device='{input._device}'"]
    if input.is_meta:
        body = "..."
        notes += [size] + [kind] * (input._dtype is not get_default_dtype())
        notes += [f"layout={input.layout}"] * is_sparse(input)
    elif is_sparse(input):
        shown = [_part(name, read(part), indent) for name, part in parts(input).items()]
        body = f",\n{' ' * indent}".join(shown)
        notes += [size, f"nnz={entry_count(input)}"]
        notes += [kind] * (not _is_implied(input._dtype)) + [f"layout={input.layout}"]
    elif input.is_quantized:
        body = _elements(read(input.dequantize()), indent)
        notes += [size, kind, *_quantization(input)]
    else:
        body = contents or elements_of(input, indent)
        implied = _is_implied(input._dtype) if spec.size else input._dtype is get_default_dtype()
        shape_shows = print_options.current.edgeitems if spec.size else spec.ndim == 1
        notes += [size] * (not shape_shows) + [kind] * (not implied)
    text = with_notes(opening + body, notes + _history(input), indent, input.is_sparse)
    return f"Parameter({text})" if "_is_param" in input.__dict__ else text


def elements_of(input: Tensor, indent: int) -> str:
    """A dense tensor's elements in brackets, for a text in which they start at this column."""
    return _elements(read(input), indent)


def _is_implied(kind: dtype) -> bool:
    default = get_default_dtype()
    default_complex = dtypes.complex128 if default is dtypes.float64 else dtypes.complex64
    return kind in (default, default_complex, dtypes.int64, dtypes.bool_)


def _history(input: Tensor) -> list[str]:
    try:
        node = input.grad_fn
    except RuntimeError:  # a view whose history could not follow a write to its base
        return ["grad_fn=<Invalid>"]
    if node is not None:
        return [f"grad_fn=<{node.name()}>"]
    return ["requires_grad=True"] * input.requires_grad


def _quantization(input: Tensor) -> list[str]:
    scheme = f"quantization_scheme={input.qscheme()}"
    if "per_tensor" in scheme:
        return [scheme, f"scale={input.q_scale()}", f"zero_point={input.q_zero_point()}"]
    return [
        scheme,
        f"scale={input.q_per_channel_scales()}",
        f"zero_point={input.q_per_channel_zero_points()}",
        f"axis={input.q_per_channel_axis()}",
    ]


def _part(name: str, array: Array, indent: int) -> str:
    """The indices or the values of a sparse tensor."""
    opening = f"{name}=tensor("
    size = "" if array.size else f", size={array.shape}"
    return f"{opening}{_elements(array, indent + len(opening))}{size})"


def with_notes(text: str, notes: list[str], indent: int, on_new_line: bool) -> str:
    column = len(text.rpartition("\n")[2]) + 2
    for note in notes:
        column += len(note) + 2
        if on_new_line or column > print_options.current.linewidth:
            text, column, on_new_line = f"{text},\n{' ' * indent}{note}", indent + len(note), False
        else:
            text = f"{text}, {note}"
    return text + ")"


def _elements(array: Array, indent: int) -> str:
    if not array.size:
        return "[]"
    options, kind = print_options.current, dtype_of(array.dtype)
    edge = options.edgeitems
    cut = [array.size > options.threshold and length > 2 * edge for length in array.shape]
    if any(cut):
        kept = [
            [*range(edge), *range(length - edge, length)] if shorten else range(length)
            for length, shorten in zip(array.shape, cut, strict=True)
        ]
        array = array[np.ix_(*kept)]
    if kind._differentiable:
        array = array.astype(complex if kind.is_complex else float)
    show, width = _format_for(array, kind)
    return _nested(to_host(array).tolist(), cut, indent, show, width)


def _format_for(array: Array, kind: dtype) -> tuple[Callable[[Any], str], int]:
    """How to write one element, and the room that it takes."""
    options = print_options.current
    if not kind.is_complex:
        show = NumberFormat(to_host(array).ravel().tolist(), kind.is_floating_point, options)
        return show, show.width
    real, imag = (NumberFormat(p.ravel().tolist(), True, options) for p in (array.real, array.imag))

    def show_complex(number: complex) -> str:
        second = imag(number.imag).lstrip()
        return f"{real(number.real)}{'' if second[0] == '-' else '+'}{second}j"

    return show_complex, real.width + imag.width + 1


def _nested(data: Any, cut: list[bool], indent: int, show: Callable[[Any], str], width: int) -> str:
    """Nested lists in brackets. ``cut`` says which dimensions have lost their middle."""
    if not cut:
        return show(data)
    options, innermost = print_options.current, len(cut) == 1
    items = [_nested(item, cut[1:], indent + 1, show, width) for item in data]
    if cut[0]:
        items.insert(options.edgeitems, " ..." if innermost and items else "...")
    if innermost:
        count = max(1, (options.linewidth - indent) // (width + 2))
        items = [", ".join(items[start : start + count]) for start in range(0, len(items), count)]
    separator = "," + "\n" * max(1, len(cut) - 1) + " " * (indent + 1)
    return f"[{separator.join(items)}]"
