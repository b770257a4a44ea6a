"""The loss of a transcript that is not aligned with its input."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from ..._core import Array, Shape
from ..._core.arrays import namespace
from ..._dispatch import Gradients, is_tensor, public
from ..._dispatch.adapter import Op, apply
from ..._kernels.reference.ctc import ctc_forward
from ..arguments import Sizes, int_tuple, require_tensor
from ..precision import require_floating
from .ctc_gradient import CtcGradient
from .reduction import read_reduction, reduced

if TYPE_CHECKING:
    from ..._tensor import Tensor


class CtcLoss(Op):
    """The loss of each sample."""

    saves = (0,)

    def __init__(self, steps: Shape, lengths: Shape, blank: int, zero_infinity: bool) -> None:
        self.steps, self.lengths = steps, lengths
        self.blank, self.zero_infinity = blank, zero_infinity

    def forward(self, log_probs: Array, targets: Array) -> Array:
        xp, longest = namespace(log_probs), max(self.lengths)
        steps, lengths = xp.asarray(self.steps), xp.asarray(self.lengths)
        used = xp.arange(longest) < lengths[:, None]
        symbols = targets if targets.ndim == 1 else targets[:, :longest][used]
        if symbols.size and not 0 <= symbols.min() <= symbols.max() < log_probs.shape[2]:
            raise RuntimeError(
                f"ctc_loss: the targets range from {symbols.min()} to {symbols.max()}, but there "
                f"are {log_probs.shape[2]} classes"
            )
        states = xp.full((len(lengths), 2 * longest + 1), self.blank, np.int64)
        states[:, 1::2][used] = symbols
        losses, reached = ctc_forward(log_probs, states, steps, lengths)
        self.keep(states, steps, lengths, losses, reached)
        return xp.where(np.isinf(losses), 0, losses) if self.zero_infinity else losses.copy()

    def backward(self, grad: Tensor) -> Gradients:
        return apply(CtcGradient(self.kept(), self.zero_infinity), self.input(), grad)


def _lengths(name: str, given: Tensor | Sizes, batch: int, most: int) -> Shape:
    if is_tensor(given) and given._dtype._differentiable:
        raise RuntimeError(f"ctc_loss: {name} must be integral, not {given.dtype}")
    lengths = int_tuple((given.flatten().tolist() if is_tensor(given) else given,), name)
    if len(lengths) != batch or not 0 <= min(lengths) <= max(lengths) <= most:
        raise RuntimeError(
            f"ctc_loss: {name} must be {batch} values from 0 to {most}, not {list(lengths)}"
        )
    return lengths


@public
def ctc_loss(
    log_probs: Tensor,
    targets: Tensor,
    input_lengths: Tensor | Sizes,
    target_lengths: Tensor | Sizes,
    blank: int = 0,
    reduction: str | int = "mean",
    zero_infinity: bool = False,
) -> Tensor:
    """The connectionist temporal classification loss, as ``nn.CTCLoss`` describes it.

    The gradient is right only once it has passed through the ``log_softmax`` that made
    ``log_probs``. There is no second derivative.
    """
    reduction = read_reduction(reduction)
    require_tensor(targets, "ctc_loss", "targets")
    require_floating(log_probs, "ctc_loss")
    if log_probs.ndim not in (2, 3) or not log_probs.numel() or targets.ndim not in (1, 2):
        raise RuntimeError(
            "ctc_loss: expected non-empty log_probs of shape (T, N, C) or (T, C) and 1D or 2D "
            f"targets, but got {list(log_probs.shape)} and {list(targets.shape)}"
        )
    batched = log_probs if log_probs.ndim == 3 else log_probs.unsqueeze(1)
    time, batch, classes = batched.shape
    if not 0 <= blank < classes:
        raise RuntimeError(f"ctc_loss: blank must be one of the {classes} classes, not {blank}")
    steps = _lengths("input_lengths", input_lengths, batch, time)
    lengths = _lengths("target_lengths", target_lengths, batch, targets.shape[-1])
    if len(targets) != (sum(lengths) if targets.ndim == 1 else batch):
        raise RuntimeError(
            f"ctc_loss: targets of shape {list(targets.shape)} don't fit lengths {list(lengths)}"
        )
    losses = apply(CtcLoss(steps, lengths, blank, zero_infinity), batched, targets.detach())
    if reduction == "mean":
        losses = losses / losses.new_tensor(lengths).clamp(min=1)
    return reduced(losses if log_probs.ndim == 3 else losses.squeeze(0), reduction)
