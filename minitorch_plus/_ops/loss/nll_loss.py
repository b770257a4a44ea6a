"""The negative log-likelihood of class indices."""

from __future__ import annotations

from typing import Any

from ..._core import Array, Spec, dtypes, namespace
from ..._dispatch import Gradients, OpNode, Primitive, Tensor, bind_several, decomposed, public
from ..._kernels import widening
from ..arguments import as_int
from ..precision import widened
from .class_targets import ValidClasses, losses_shape, require_constant, valid_classes
from .reduction import read_reduction, reduced


class NllLoss(Primitive):
    """It also gives each target's class, whether that counts, and the slope of the loss there."""

    ignore_index: int
    reduction: str
    by_products = 3
    widens = False
    jvp = batch = decomposed

    def infer(self, x: Spec, target: Spec, weight: Spec | None) -> Any:
        shape = losses_shape("nll_loss", x, target, weight)
        if not x.size:
            return NotImplemented
        each = [x.like(shape, kind) for kind in (dtypes.int64, dtypes.bool_, x.dtype._wide)]
        return x.like(shape if self.reduction == "none" else ()), *each

    def forward(self, x: Array, target: Array, weight: Array | None) -> list[Array]:
        xp, shape, rows = (
            namespace(x),
            target.shape if x.ndim > 1 else (),
            x if x.ndim > 1 else x[None],
        )
        classes, kept = valid_classes(target, rows.shape[1], self.ignore_index)
        rows = rows.reshape(*rows.shape[:2], -1)
        places = (
            xp.arange(len(rows))[:, None],
            classes.reshape(len(rows), -1),
            xp.arange(rows.shape[2]),
        )
        picked = widening.widened(rows[places]).ravel()
        weights = xp.where(kept, 1 if weight is None else widening.widened(weight)[classes], 0)
        slopes = -weights.astype(picked.dtype)
        losses = xp.where(kept, picked * slopes, 0)
        result = losses.reshape(shape) if self.reduction == "none" else losses.sum()
        if self.reduction == "mean":
            total = weights.sum(dtype=picked.dtype)
            result, slopes = result / total, slopes / total
        return [result, *[part.reshape(shape) for part in (classes, kept, slopes)]]

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        (classes, kept, slopes), shape = node.by_products(), node.input_shape()
        dim, picked = int(len(shape) > 1), (slopes * grad).where(kept, 0).to(grad.dtype)
        return grad.new_zeros(shape).scatter_(dim, classes.unsqueeze(dim), picked.unsqueeze(dim))

    def decompose(self, x: Tensor, target: Tensor, weight: Tensor | None) -> tuple[Tensor]:
        classes, kept = bind_several(ValidClasses(self.ignore_index), x, target, weight)
        dim = int(x.ndim > 1)
        losses = -widened(x.gather(dim, classes.unsqueeze(dim)).squeeze(dim))
        weights = kept if weight is None else widened(weight)[classes].where(kept, 0)
        losses = (losses if weight is None else losses * weights).where(kept, 0)
        if self.reduction == "mean":
            return ((losses.sum() / weights.sum()).to(x.dtype),)
        return (reduced(losses, self.reduction).to(x.dtype),)


@public
def nll_loss(
    input: Tensor,
    target: Tensor,
    weight: Tensor | None = None,
    size_average: bool | None = None,
    ignore_index: int = -100,
    reduce: bool | None = None,
    reduction: str = "mean",
) -> Tensor:
    """The negative log-likelihood, :math:`-w_y x_y`.

    The other arguments are those of ``nn.NLLLoss``.

    Args:
        input: Log-probabilities, of shape ``(C,)``, ``(N, C)`` or ``(N, C, *)``.
        target: Class indices, in that shape without ``C``.

    Example:
        >>> F.nll_loss(torch.tensor([[-0.5, -2.0]]), torch.tensor([1]))
        tensor(2.)
    """
    reduction = read_reduction(reduction, size_average, reduce)
    if weight is not None:
        require_constant("nll_loss", weight)
    op = NllLoss(as_int(ignore_index, "ignore_index"), reduction)
    return bind_several(op, input, target, weight)[0]
