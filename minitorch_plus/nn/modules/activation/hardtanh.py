"""The clamping activation."""

from __future__ import annotations

import warnings

from ...._tensor import Tensor
from ... import functional as F
from ..module import Module


class Hardtanh(Module):
    """:math:`x` clamped to a range, element by element.

    The input may have any shape, which the output keeps.

    Args:
        min_val: The lower end of the range.
        max_val: The upper end.
        inplace: Whether to overwrite the input.
        min_value: The deprecated name of ``min_val``.
        max_value: The deprecated name of ``max_val``.

    Example:
        >>> activation = nn.Hardtanh()
        >>> activation(torch.tensor([-1.0, 2.0]))
        tensor([-1.,  1.])
    """

    def __init__(
        self,
        min_val: float = -1.0,
        max_val: float = 1.0,
        inplace: bool = False,
        min_value: float | None = None,
        max_value: float | None = None,
    ) -> None:
        super().__init__()
        if min_value is not None or max_value is not None:
            warnings.warn("min_value and max_value are now min_val and max_val", FutureWarning, 2)
            min_val = min_val if min_value is None else min_value
            max_val = max_val if max_value is None else max_value
        if not max_val > min_val:
            raise AssertionError(f"max_val ({max_val}) must be greater than min_val ({min_val})")
        self.min_val = min_val
        self.max_val = max_val
        self.inplace = inplace

    def forward(self, input: Tensor) -> Tensor:
        return F.hardtanh(input, self.min_val, self.max_val, self.inplace)

    def extra_repr(self) -> str:
        return f"min_val={self.min_val}, max_val={self.max_val}" + (
            ", inplace=True" if self.inplace else ""
        )
