"""Softmax and negative log-likelihood in one step."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ..._core import Array
from ..._core.arrays import namespace
from ..._dispatch import Gradients, public
from ..._dispatch.adapter import Op, apply, wrap
from ..._kernels.channels import channels_last
from ..._kernels.reference import loss as kernels
from ..arguments import require_tensor
from ..precision import widened
from .class_targets import check_class_indices, check_class_weight, valid_classes
from .reduction import read_reduction, reduced

if TYPE_CHECKING:
    from ..._tensor import Tensor


class CrossEntropy(Op):
    """For class indices. The classes of the logits are dimension 1, or the only one."""

    saves = (0, 2)

    def __init__(self, ignore_index: int, reduction: str, smoothing: float) -> None:
        self.ignore_index, self.reduction, self.smoothing = ignore_index, reduction, smoothing

    def forward(self, x: Array, target: Array, weight: Array | None) -> Array:
        rows = _rows(x)
        target, kept = valid_classes(target, rows.shape[1], self.ignore_index)
        losses, statistics = kernels.cross_entropy(rows, target, kept, weight, self.smoothing)
        self.divisor: Any = 1
        if self.reduction == "mean":
            self.divisor = (kept if weight is None else weight[target] * kept).sum(dtype=x.dtype)
        self.keep(target, kept, statistics)
        if self.reduction == "none":
            return losses.reshape(x.shape[:1] + x.shape[2:] if x.ndim > 1 else ())
        return losses.sum() / self.divisor

    def backward(self, grad: Tensor) -> Gradients:
        x, weight = widened(self.input(0)), self.input(2)
        target, kept = (wrap(array[:, None], grad._device) for array in self.kept()[:2])
        moved = x.movedim(1, -1) if x.ndim > 1 else x
        rows = moved.reshape(-1, moved.shape[-1])
        # The loss of a row is -sum(wanted * log_softmax(row)).
        wanted = rows.new_zeros(rows.shape).scatter(1, target, 1 - self.smoothing)
        wanted = (wanted + self.smoothing / rows.shape[1]) * (1 if weight is None else weight)
        scale = (widened(grad).reshape(-1, 1) / float(self.divisor)).where(kept, 0)
        grad_x = (scale * (rows.softmax(1) * wanted.sum(1, True) - wanted)).view(moved.shape)
        return grad_x.movedim(-1, 1) if x.ndim > 1 else grad_x

    def fused_backward(self, grad: Array) -> Any:
        x, xp = self.input_array(0), namespace(grad)
        target, kept, statistics = self.kept()
        scale = xp.where(kept, grad.ravel() / self.divisor, 0)
        grad_x = kernels.cross_entropy_backward(
            _rows(x), target, scale, self.input_array(2), self.smoothing, statistics
        )
        if x.ndim > 2:
            grad_x = xp.moveaxis(grad_x.reshape(len(x), *x.shape[2:], x.shape[1]), -1, 1)
        return grad_x[0] if x.ndim == 1 else grad_x, None, None


def _rows(x: Array) -> Array:
    if x.ndim > 2:
        return channels_last(x).reshape(-1, x.shape[1])
    return x if x.ndim == 2 else x[None]


@public
def cross_entropy(
    input: Tensor,
    target: Tensor,
    weight: Tensor | None = None,
    size_average: bool | None = None,
    ignore_index: int = -100,
    reduce: bool | None = None,
    reduction: str = "mean",
    label_smoothing: float = 0.0,
) -> Tensor:
    """``-log(softmax(input)[target])``, for logits of shape ``(C,)``, ``(N, C)`` or ``(N, C, *)``.

    ``target`` holds class indices, or probabilities in the shape of ``input``. The other
    arguments are those of ``nn.CrossEntropyLoss``.

    Example:
        >>> round(F.cross_entropy(torch.zeros(1, 2), torch.tensor([0])).item(), 4)
        0.6931
    """
    reduction = read_reduction(reduction, size_average, reduce)
    require_tensor(target, "cross_entropy", "target")
    if not 0 <= label_smoothing <= 1:
        raise RuntimeError(f"label_smoothing must be between 0.0 and 1.0. Got: {label_smoothing}")
    if input._spec.shape != target._spec.shape:
        check_class_indices("cross_entropy", input, target, weight)
        op = CrossEntropy(ignore_index, reduction, float(label_smoothing))
        return apply(op, input, target, weight)
    if not target._dtype.is_floating_point or ignore_index >= 0:
        raise RuntimeError(
            f"a target in the input's shape {list(input.shape)} holds probabilities, so it must be "
            f"floating point with no ignore_index, but got {target._dtype} and {ignore_index}"
        )
    dim = int(input.ndim != 1)
    classes = input.size(dim)
    if label_smoothing:
        target = target * (1 - label_smoothing) + label_smoothing / classes
    if weight is not None:
        check_class_weight("cross_entropy", input, classes, weight.to(input._dtype))
        target = target * weight.view(classes, *[1] * (input.ndim - 2))
    return reduced(-(input.log_softmax(dim) * target).sum(dim), reduction)
