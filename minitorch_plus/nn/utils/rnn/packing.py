"""Between padded and packed sequences."""

from __future__ import annotations

from collections.abc import Sequence

from ...._core import state
from ...._core.dtypes import int64
from ...._ops.exports import arange, as_tensor
from ...._tensor import Tensor
from .packed_sequence import PackedSequence
from .padding import pad_sequence, unpad_sequence


def pack_padded_sequence(
    input: Tensor,
    lengths: Tensor | Sequence[int],
    batch_first: bool = False,
    enforce_sorted: bool = True,
) -> PackedSequence:
    """Packs ``(L, N, *)``. With ``enforce_sorted``, the lengths must come longest first."""
    sizes = as_tensor(lengths, dtype=int64, device="cpu")
    padded = input.transpose(0, 1) if batch_first else input
    if not input.numel():
        raise RuntimeError(f"Cannot pack empty tensors: shape {list(input.shape)}")
    longest, batch = padded.size(0), padded.size(1)
    checks = not state.exporting  # in which the lengths have no values
    if sizes.shape != (batch,) or (checks and (sizes.min() <= 0 or sizes.max() > longest)):
        raise RuntimeError(
            f"Expected {batch} lengths, each greater than 0 and at most {longest}, not {sizes}"
        )
    order = None
    if not enforce_sorted:
        sizes, order = sizes.sort(descending=True)
        order = order.to(input.device)
    elif checks and (sizes[1:] > sizes[:-1]).any():
        raise RuntimeError(
            f"`lengths` array must be sorted in decreasing order, or else pass "
            f"`enforce_sorted=False`: {sizes}"
        )
    used = arange(sizes[0].item(), device="cpu")[:, None] < sizes
    time, member = used.nonzero().to(input.device).unbind(1)
    member = member if order is None else order[member]
    data = input[member, time] if batch_first else input[time, member]
    return PackedSequence(data, used.sum(1), order)


def pad_packed_sequence(
    sequence: PackedSequence,
    batch_first: bool = False,
    padding_value: float = 0.0,
    total_length: int | None = None,
) -> tuple[Tensor, Tensor]:
    """The ``(L, N, *)`` tensor, at least ``total_length`` long, and each sequence's length."""
    data, batch_sizes, _, restore = sequence
    length = len(batch_sizes) if total_length is None else total_length
    if length < len(batch_sizes) and not state.exporting:
        raise ValueError(
            f"Expected total_length to be at least the longest length, {len(batch_sizes)}, "
            f"but got {total_length}"
        )
    used = arange(batch_sizes[0].item(), device="cpu") < batch_sizes[:, None]
    padded = data.new_full((length, used.shape[1], *data.shape[1:]), padding_value)
    padded[used.nonzero().unbind(1)] = data
    padded, lengths = padded.transpose(0, 1) if batch_first else padded, used.sum(0)
    if restore is None:
        return padded, lengths
    return padded.index_select(0 if batch_first else 1, restore), lengths[restore.cpu()]


def pack_sequence(sequences: Sequence[Tensor], enforce_sorted: bool = True) -> PackedSequence:
    """Packs a list of ``(length, *)`` tensors."""
    lengths = [len(sequence) for sequence in sequences]
    return pack_padded_sequence(pad_sequence(sequences), lengths, enforce_sorted=enforce_sorted)


def unpack_sequence(packed_sequences: PackedSequence) -> list[Tensor]:
    """The list of tensors that was packed."""
    return unpad_sequence(*pad_packed_sequence(packed_sequences))
