"""CSR and CSC tensors from their compressed indices."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, TypedDict, Unpack

from ..._core import Array, Shape, Spec, dtypes
from ..._core.device import DeviceLike
from ..._core.dtypes import DTypeLike
from ..._core.layout import COMPRESSED, layout as Layout, sparse_csc, sparse_csr
from ..._dispatch import Primitive, Tensor, bind, public
from ..._kernels.reference.sparse_compression import NAMES, coordinates
from ..arguments import new_shape
from ..creation.from_data import as_tensor
from .assemble import Assemble
from .invariants import is_strict


class Uncompress(Primitive):
    layout: Layout
    differentiable = False

    def infer(self, starts: Spec, others: Spec) -> Spec:
        if not (starts.ndim == others.ndim > 0 and starts.shape[-1]) or (
            starts.shape[:-1] != others.shape[:-1]
        ):
            raise RuntimeError(
                f"{' and '.join(NAMES[self.layout])} must be vectors, or equal batches of them, "
                f"and the first not empty, but got {list(starts.shape)} and {list(others.shape)}"
            )
        return others.like((others.ndim + 1, others.size), dtypes.int64)

    def forward(self, starts: Array, others: Array) -> Array:
        return coordinates(starts, others, self.layout)


class _Options(TypedDict, total=False):
    dtype: DTypeLike | None
    layout: Layout | None
    device: DeviceLike | None
    pin_memory: bool
    requires_grad: bool
    check_invariants: bool | None


def _index_tensor(given: Any, name: str, like: Tensor) -> Tensor:
    index = as_tensor(given, None if hasattr(given, "dtype") else dtypes.int64, like._device)
    if index._dtype not in (dtypes.int32, dtypes.int64) and index.numel():
        raise RuntimeError(f"{name} must be Int or Long, but got {index.dtype}")
    return index


def _smallest_shape(starts: Tensor, others: Tensor, values: Tensor, layout: Layout) -> Shape:
    width = max(int(others.max()) + 1, int(starts.diff().max())) if others.numel() else 0
    matrix = (starts.shape[-1] - 1, width)[:: 1 if layout is sparse_csr else -1]
    return (*others.shape[:-1], *matrix, *values.shape[others.ndim :])


@public
def sparse_compressed_tensor(
    compressed_indices: Any,
    plain_indices: Any,
    values: Any,
    size: Sequence[int] | None = None,
    *,
    dtype: DTypeLike | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: bool = False,
    requires_grad: bool = False,
    check_invariants: bool | None = None,
) -> Tensor:
    """A CSR or CSC tensor that shares the memory of ``values``. The indices are copied.

    The three arrays may have the dimensions of a batch in front.

    Args:
        compressed_indices: Where the entries of each row start, and then where the last ends.
            In CSC, those of each column.
        plain_indices: The column of each entry. In CSC, the row.
        values: Of shape (entries, dense dimensions...). Gradients flow back to them.
        size: The shape; by default the smallest that holds the entries.
        dtype: That of ``values`` by default.
        layout: ``sparse_csr`` or ``sparse_csc``.
        device: That of ``values`` by default.
        pin_memory: A hint that has no effect.
        requires_grad: Whether the result collects gradients.
        check_invariants: Whether to refuse a row whose entries are not sorted and distinct.
            The range of the indices is always checked.
    """
    if layout is None or layout not in COMPRESSED:
        raise RuntimeError(f"expected the layout sparse_csr or sparse_csc, but got {layout}")
    entries, names, strict = (
        as_tensor(values, dtype, device),
        NAMES[layout],
        is_strict(check_invariants),
    )
    starts = _index_tensor(compressed_indices, names[0], entries)
    others = _index_tensor(plain_indices, names[1], entries)
    if strict and starts._dtype is not others._dtype:
        raise RuntimeError(
            f"{' and '.join(names)} must have the same dtype, not {starts.dtype} and {others.dtype}"
        )
    places = bind(Uncompress(layout), starts, others)
    shape = _smallest_shape(starts, others, entries, layout) if size is None else new_shape((size,))
    batch = others.ndim - 1
    lines = shape[batch:][layout is sparse_csc :][:1]
    if entries.shape[: others.ndim] != others.shape:
        raise RuntimeError(
            f"values of shape {list(entries.shape)} must begin with the shape of {names[1]}, "
            f"{list(others.shape)}"
        )
    if (*shape[:batch], *[count + 1 for count in lines]) != starts.shape:
        raise RuntimeError(
            f"{names[0]} of shape {list(starts.shape)} don't suit size {list(shape)}: they have "
            f"the batch's dimensions, and then one more than there are {names[0][1:4]}s"
        )
    op = Assemble(shape, True, True, strict, layout, starts._dtype)
    result = bind(op, places, entries := entries.flatten(0, batch))
    result._counter = entries._counter  # so that backward notices a write through either
    return result.requires_grad_() if requires_grad else result


def _with_layout(layout: Layout, options: _Options) -> _Options:
    if options.get("layout") not in (None, layout):
        raise RuntimeError(f"the layout must be {layout}, but got {options['layout']}")
    return {**options, "layout": layout}


@public
def sparse_csr_tensor(
    crow_indices: Any,
    col_indices: Any,
    values: Any,
    size: Sequence[int] | None = None,
    **options: Unpack[_Options],
) -> Tensor:
    """``sparse_compressed_tensor`` with compressed rows.

    Example:
        >>> torch.sparse_csr_tensor([0, 2, 3], [0, 2, 1], [1.0, 2.0, 3.0]).to_dense()
        tensor([[1., 0., 2.],
                [0., 3., 0.]])
    """
    options = _with_layout(sparse_csr, options)
    return sparse_compressed_tensor(crow_indices, col_indices, values, size, **options)


@public
def sparse_csc_tensor(
    ccol_indices: Any,
    row_indices: Any,
    values: Any,
    size: Sequence[int] | None = None,
    **options: Unpack[_Options],
) -> Tensor:
    """``sparse_compressed_tensor`` with compressed columns."""
    options = _with_layout(sparse_csc, options)
    return sparse_compressed_tensor(ccol_indices, row_indices, values, size, **options)
