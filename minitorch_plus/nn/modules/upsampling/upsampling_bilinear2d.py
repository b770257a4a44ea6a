"""The ``UpsamplingBilinear2d`` layer."""

from __future__ import annotations

from collections.abc import Sequence

from ...._ops.arguments import Sizes
from .upsample import Upsample


class UpsamplingBilinear2d(Upsample):
    """Resizes ``(N, C, H, W)`` bilinearly, with the corner pixels aligned.

    Args:
        size: The spatial sizes of the result.
        scale_factor: Or what to multiply the input's by, rounding down.

    Example:
        >>> nn.UpsamplingBilinear2d((1, 4))(torch.tensor([[[[0.0, 3.0]]]]))
        tensor([[[[0., 1., 2., 3.]]]])
    """

    def __init__(
        self, size: Sizes | None = None, scale_factor: float | Sequence[float] | None = None
    ) -> None:
        super().__init__(size, scale_factor, "bilinear", align_corners=True)
