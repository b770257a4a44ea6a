"""The ``Upsample`` layer."""

from __future__ import annotations

from collections.abc import Sequence

from ...._ops.arguments import Sizes
from ...._tensor import Tensor
from ... import functional as F
from ..module import Module


class Upsample(Module):
    """Resizes the spatial dimensions of ``(N, C, *)``, of which there are one to three.

    The other arguments are those of ``nn.functional.interpolate``.

    Args:
        size: The spatial sizes of the result.
        scale_factor: Or what to multiply the input's by, rounding down.

    Example:
        >>> nn.Upsample(scale_factor=2, mode="linear")(torch.tensor([[[0.0, 4.0]]]))
        tensor([[[0., 1., 3., 4.]]])
    """

    scale_factor: float | tuple[float, ...] | None

    def __init__(
        self,
        size: Sizes | None = None,
        scale_factor: float | Sequence[float] | None = None,
        mode: str = "nearest",
        align_corners: bool | None = None,
        recompute_scale_factor: bool | None = None,
    ) -> None:
        super().__init__()
        self.name = type(self).__name__
        self.size = size
        if isinstance(scale_factor, Sequence):
            self.scale_factor = tuple(map(float, scale_factor))
        else:
            self.scale_factor = float(scale_factor) if scale_factor else None
        self.mode = mode
        self.align_corners = align_corners
        self.recompute_scale_factor = recompute_scale_factor

    def forward(self, input: Tensor) -> Tensor:
        return F.interpolate(
            input,
            self.size,
            self.scale_factor,
            self.mode,
            self.align_corners,
            self.recompute_scale_factor,
        )

    def extra_repr(self) -> str:
        setting = "size" if self.scale_factor is None else "scale_factor"
        return f"{setting}={getattr(self, setting)!r}, mode={self.mode!r}"
