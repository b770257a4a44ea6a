"""The loss of a transcript that is not aligned with its input."""

from __future__ import annotations

import numpy as np

from ..._core import META, UNKNOWN, Array, Spec, dtypes, namespace
from ..._dispatch import Gradients, OpNode, Primitive, Tensor, bind, bind_several, is_tensor, public
from ..._kernels.reference.ctc import ctc_forward
from ..arguments import Sizes, int_tuple
from ..precision import require_floating
from .ctc_gradient import CtcGradient
from .reduction import read_reduction, reduced


class CtcLoss(Primitive):
    """The loss of each sample."""

    blank: int
    zero_infinity: bool
    saves = (0, 2, 3)
    by_products = 3

    def infer(self, log_probs: Spec, targets: Spec, steps: Spec, lengths: Spec) -> tuple[Spec, ...]:
        (time, batch, _), wide = log_probs.shape, log_probs.dtype._wide
        # The longest transcript sets the number of states. Without values, it is the most possible.
        width = 2 * targets.shape[-1] + 1 if log_probs.device is META else UNKNOWN
        losses, states = log_probs.like((batch,)), steps.like((batch, width))
        return losses, states, losses.like(dtype=wide), losses.like((time + 1, batch, width), wide)

    def forward(
        self, log_probs: Array, targets: Array, steps: Array, lengths: Array
    ) -> tuple[Array, ...]:
        _checked("input_lengths", steps, len(log_probs))
        counts = _checked("target_lengths", lengths, targets.shape[-1])
        if len(targets) != (sum(counts) if targets.ndim == 1 else len(counts)):
            raise RuntimeError(
                f"ctc_loss: targets of shape {list(targets.shape)} don't fit lengths {counts}"
            )
        xp, longest = namespace(log_probs), max(counts)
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
        shown = xp.where(np.isinf(losses), 0, losses) if self.zero_infinity else losses.copy()
        return shown, states, losses, reached

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        saved = *map(node.input, self.saves), *node.by_products()
        return bind(CtcGradient(self.zero_infinity), grad, *saved)


def _checked(name: str, lengths: Array, most: int) -> list[int]:
    counts: list[int] = lengths.tolist()
    if not 0 <= min(counts) <= max(counts) <= most:
        raise RuntimeError(f"ctc_loss: {name} must be values from 0 to {most}, not {counts}")
    return counts


def _lengths(name: str, given: Tensor | Sizes, log_probs: Tensor) -> Tensor:
    if not is_tensor(given):
        given = log_probs.new_tensor(int_tuple((given,), name), dtype=dtypes.int64)
    if given._dtype._differentiable:
        raise RuntimeError(f"ctc_loss: {name} must be integral, not {given.dtype}")
    if given.numel() != (batch := log_probs.shape[1]):
        raise RuntimeError(f"ctc_loss: {name} must be {batch} values, not {given.numel()}")
    return given.flatten().to(log_probs._device, dtypes.int64, copy=True)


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

    Args:
        reduction: ``"sum"``, ``"none"``, or ``"mean"``, which first divides by the target lengths.
    """
    reduction = read_reduction(reduction)
    require_floating(log_probs, "ctc_loss")
    if log_probs.ndim not in (2, 3) or not log_probs.numel() or targets.ndim not in (1, 2):
        raise RuntimeError(
            "ctc_loss: expected non-empty log_probs of shape (T, N, C) or (T, C) and 1D or 2D "
            f"targets, but got {list(log_probs.shape)} and {list(targets.shape)}"
        )
    batched = log_probs if log_probs.ndim == 3 else log_probs.unsqueeze(1)
    classes = batched.shape[2]
    if not 0 <= blank < classes:
        raise RuntimeError(f"ctc_loss: blank must be one of the {classes} classes, not {blank}")
    steps = _lengths("input_lengths", input_lengths, batched)
    lengths = _lengths("target_lengths", target_lengths, batched)
    op = CtcLoss(blank, zero_infinity)
    losses = bind_several(op, batched, targets.detach(), steps, lengths)[0]
    if reduction == "mean":
        losses = losses / lengths.clamp(min=1)
    return reduced(losses if log_probs.ndim == 3 else losses.squeeze(0), reduction)
