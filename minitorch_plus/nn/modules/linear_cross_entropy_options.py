"""The settings of ``linear_cross_entropy`` when it works in chunks."""

from __future__ import annotations

import re
from dataclasses import dataclass

from ..._core.dtype import dtype


@dataclass(frozen=True)
class LinearCrossEntropyOptions:
    """Makes ``linear_cross_entropy`` hold the logits of only a chunk of the batch at a time.

    The backward pass works each chunk's logits out again. The result doesn't depend on the chunks.

    Attributes:
        allow_retain_graph: A hint with no effect: backward can always be repeated.
        batch_chunk_size: The rows in a chunk. It overrules ``chunking_method``.
        chunking_method: ``"aspect_ratio:N"`` makes a chunk's logits about ``1 / N`` as large as
            the input; ``"auto"`` takes 2 for ``N``; None makes one chunk.
        acc_policy: A hint with no effect: halves are always worked on in float32.
        acc_dtype: The least precision in which to work.

    Example:
        >>> options = nn.LinearCrossEntropyOptions(batch_chunk_size=2)
        >>> loss = nn.LinearCrossEntropyLoss(3, 2, options=options)
        >>> loss(torch.zeros(4, 3), torch.tensor([0, 1, 1, 0])).detach()
        tensor(0.6931)
    """

    allow_retain_graph: bool = False
    batch_chunk_size: int | None = None
    chunking_method: str | None = "auto"
    acc_policy: str = "auto"
    acc_dtype: dtype | None = None

    def __post_init__(self) -> None:
        method, size = self.chunking_method, self.batch_chunk_size
        if self.acc_policy not in ("auto", "accurate", "balanced", "compact"):
            raise ValueError(f"invalid acc_policy: {self.acc_policy!r}")
        if method is not None and not re.fullmatch(r"auto|aspect_ratio(:[1-9]\d*)?", method):
            raise ValueError(f"invalid chunking_method: {method!r}")
        if size is not None and (not isinstance(size, int) or size < 1):
            raise ValueError(f"batch_chunk_size must be a positive int or None, not {size!r}")

    def _chunk_size(self, rows: int, features: int, classes: int) -> int:
        if self.batch_chunk_size is not None or self.chunking_method is None:
            return self.batch_chunk_size or max(rows, 1)
        method = self.chunking_method
        parts = 2 if method == "auto" else int(method.partition(":")[2] or 1)
        return max(rows * features // max(classes * parts, 1), 1)
