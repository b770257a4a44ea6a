"""Batches of sequences of different lengths: padded, or packed for the recurrent layers."""

from .packed_sequence import PackedSequence, invert_permutation
from .packing import pack_padded_sequence, pack_sequence, pad_packed_sequence, unpack_sequence
from .padding import pad_sequence, unpad_sequence

__all__ = [
    "PackedSequence",
    "invert_permutation",
    "pack_padded_sequence",
    "pack_sequence",
    "pad_packed_sequence",
    "pad_sequence",
    "unpack_sequence",
    "unpad_sequence",
]
