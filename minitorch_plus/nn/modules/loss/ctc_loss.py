"""The ``CTCLoss`` layer."""

from __future__ import annotations

from ...._ops.arguments import Sizes
from ...._tensor import Tensor
from ... import functional as F
from .loss import _Loss


class CTCLoss(_Loss):
    """Connectionist temporal classification: the loss of a transcript that is not aligned.

    It is ``-log`` of the total probability of the paths that give the target once repeats are
    merged and blanks dropped. The log-probabilities are ``(T, N, C)`` or ``(T, C)``, and must come
    from a ``log_softmax``. The targets are padded, ``(N, S)``, or joined end to end.

    Args:
        blank: The class that stands for no symbol.
        reduction: ``"sum"``, ``"none"``, or ``"mean"``, which first divides by the target lengths.
        zero_infinity: A target too long for its input gives a zero loss and gradient.

    Example:
        >>> log_probs = torch.full((2, 1, 2), 0.5).log()  # three of the four paths spell "1"
        >>> nn.CTCLoss()(log_probs, torch.tensor([[1]]), [2], [1])
        tensor(0.2877)
    """

    def __init__(
        self, blank: int = 0, reduction: str = "mean", zero_infinity: bool = False
    ) -> None:
        super().__init__(reduction=reduction)
        self.blank = blank
        self.zero_infinity = zero_infinity

    def forward(
        self,
        log_probs: Tensor,
        targets: Tensor,
        input_lengths: Tensor | Sizes,
        target_lengths: Tensor | Sizes,
    ) -> Tensor:
        return F.ctc_loss(
            log_probs,
            targets,
            input_lengths,
            target_lengths,
            self.blank,
            self.reduction,
            self.zero_infinity,
        )
