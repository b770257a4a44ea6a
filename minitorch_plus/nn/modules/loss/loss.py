"""The ``_Loss`` base class."""

from __future__ import annotations

from ...._ops.loss.reduction import legacy_reduction
from ..module import Module


class _Loss(Module):
    """A loss, with its way of turning the losses of single elements into the result."""

    def __init__(
        self, size_average: bool | None = None, reduce: bool | None = None, reduction: str = "mean"
    ) -> None:
        """Chooses how the losses of single elements become the result.

        Args:
            size_average: Deprecated. False means ``reduction="sum"``.
            reduce: Deprecated. False means ``reduction="none"``.
            reduction: ``"mean"`` or ``"sum"`` gives one number, and ``"none"`` all the losses.
        """
        super().__init__()
        legacy = size_average is not None or reduce is not None
        self.reduction = legacy_reduction(size_average, reduce) if legacy else reduction
