"""Any vector as probabilities, one to one."""

from __future__ import annotations

from ..._basics import finfo
from ..._core.size import Size
from ..._ops.exports import arange
from ..._tensor import Tensor
from ...nn import functional as F
from .. import constraints
from .._shapes import Shape, require_dims
from ._sigmoid import SigmoidTransform
from ._transform import Transform


class StickBreakingTransform(Transform):
    """Each element breaks a share off what is left of a stick; the rest is one more element."""

    domain = constraints.real_vector
    codomain = constraints.simplex
    bijective = True

    def _call(self, x: Tensor) -> Tensor:
        share = SigmoidTransform()(x - _even_odds(x))
        return F.pad(share, (0, 1), value=1) * F.pad((1 - share).cumprod(-1), (1, 0), value=1)

    def _inverse(self, y: Tensor) -> Tensor:
        pieces = y[..., :-1]
        left = (1 - pieces.cumsum(-1)).clamp(min=finfo(y.dtype).tiny)
        return pieces.log() - left.log() + _even_odds(pieces)

    def log_abs_det_jacobian(self, x: Tensor, y: Tensor) -> Tensor:
        return (F.logsigmoid(_even_odds(x) - x) + y[..., :-1].log()).sum(-1)

    def forward_shape(self, shape: Shape) -> Shape:
        require_dims(shape, 1)
        return Size([*shape[:-1], shape[-1] + 1])

    def inverse_shape(self, shape: Shape) -> Shape:
        require_dims(shape, 1)
        return Size([*shape[:-1], shape[-1] - 1])


def _even_odds(x: Tensor) -> Tensor:
    """The shift that makes zeros give equal pieces."""
    return arange(x.shape[-1], 0, -1).to(x).log()
