"""A causal mask, described by its sizes."""

from __future__ import annotations

from ...._core.device import DeviceLike
from ...._core.dtypes import bool_
from ...._ops.exports import ones
from ...._tensor import Tensor
from .causal_variant import CausalVariant


class CausalBias:
    """An ``attn_mask`` under which no query sees a later key.

    Args:
        variant: Whether the first query lines up with the first key, or the last with the last.
        seq_len_q: The number of queries.
        seq_len_kv: The number of keys.
    """

    def __init__(self, variant: CausalVariant, seq_len_q: int, seq_len_kv: int) -> None:
        self.variant = CausalVariant(variant)
        self.seq_len_q, self.seq_len_kv = seq_len_q, seq_len_kv

    @property
    def _diagonal(self) -> int:
        return self.seq_len_kv - self.seq_len_q if self.variant is CausalVariant.LOWER_RIGHT else 0

    def _materialize(self, device: DeviceLike | None = None) -> Tensor:
        size = self.seq_len_q, self.seq_len_kv
        return ones(size, dtype=bool_, device=device).tril(self._diagonal)

    def __repr__(self) -> str:
        return repr(self._materialize())


def causal_upper_left(*size: int) -> CausalBias:
    """The mask of ``is_causal=True``, for so many queries and keys."""
    return CausalBias(CausalVariant.UPPER_LEFT, *size)


def causal_lower_right(*size: int) -> CausalBias:
    """A mask for so many queries and keys, in which the last query sees every key.

    Example:
        >>> causal_lower_right(2, 3)
        tensor([[ True,  True, False],
                [ True,  True,  True]])
    """
    return CausalBias(CausalVariant.LOWER_RIGHT, *size)
