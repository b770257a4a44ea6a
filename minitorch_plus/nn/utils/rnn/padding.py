"""Between a list of sequences and one padded tensor."""

from __future__ import annotations

from collections.abc import Iterable

from ...._ops.exports import arange, cat, tensor
from ...._tensor import Tensor


def pad_sequence(
    sequences: Iterable[Tensor],
    batch_first: bool = False,
    padding_value: float = 0.0,
    padding_side: str = "right",
) -> Tensor:
    """Stacks sequences of different lengths as one batch, ``(longest, batch, *)``.

    Args:
        sequences: Tensors of shape ``(length, *)``.
        batch_first: Gives ``(batch, longest, *)``.
        padding_value: What fills the gaps.
        padding_side: ``"right"`` pads after each sequence, and ``"left"`` before it.

    Example:
        >>> nn.utils.rnn.pad_sequence([torch.tensor([1, 2]), torch.tensor([7])], batch_first=True)
        tensor([[1, 2],
                [7, 0]])
    """
    if not isinstance(sequences, Iterable):
        raise RuntimeError(f"Expected iterable for input sequences, but got {type(sequences)}")
    if padding_side not in ("left", "right"):
        raise RuntimeError(f"Expected padding_side to be left or right, not {padding_side!r}")
    rows = list(sequences)
    if not rows:
        raise RuntimeError("received an empty list of sequences")
    lengths = [row.size(0) for row in rows]
    times = arange(max(lengths))
    used = (times if padding_side == "right" else times.flip(0)) < tensor(lengths)[:, None]
    shape = used.shape if batch_first else used.shape[::-1]
    padded = rows[0].new_full((*shape, *rows[0].shape[1:]), padding_value)
    member, time = used.to(padded.device).nonzero().unbind(1)
    padded[(member, time) if batch_first else (time, member)] = cat(rows).to(padded.dtype)
    return padded


def unpad_sequence(
    padded_sequences: Tensor, lengths: Tensor, batch_first: bool = False
) -> list[Tensor]:
    """The sequences, each cut to its length."""
    rows = padded_sequences if batch_first else padded_sequences.transpose(0, 1)
    return [row[: int(length)].clone() for row, length in zip(rows, lengths, strict=True)]
