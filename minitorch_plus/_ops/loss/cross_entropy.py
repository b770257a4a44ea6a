"""Softmax and negative log-likelihood in one step."""

from __future__ import annotations

from typing import Any

from ..._core import Array, Spec, dtypes
from ..._dispatch import (
    Gradients,
    Kernel,
    OpNode,
    Primitive,
    Tensor,
    bind,
    bind_several,
    decomposed,
    public,
)
from ..._dispatch.primitive import marked
from ..._kernels import widening
from ..._kernels.reference import loss as kernels
from ..._kernels.steps import as_step
from ..arguments import as_float, as_int
from ..precision import widened
from .class_targets import (
    ValidClasses,
    check_class_weight,
    losses_shape,
    require_constant,
    valid_classes,
)
from .cross_entropy_backward import CrossEntropyBackward, class_rows
from .reduction import read_reduction, reduced


class CrossEntropy(Primitive):
    """For class indices. The classes of the logits are dimension 1, or the only one."""

    ignore_index: int
    reduction: str
    saves = (0, 2, 3)
    by_products = 4
    widens = False
    launches_once = True
    jvp = batch = decomposed

    def infer(
        self, x: Spec, target: Spec, weight: Spec | None, smoothing: type
    ) -> tuple[Spec | None, ...]:
        shape, count = losses_shape("cross_entropy", x, target, weight), target.size
        return (
            x.like(shape if self.reduction == "none" else ()),
            x.like((count,), dtypes.int64),
            x.like((count,), dtypes.bool_),
            x.like((2, count), x.dtype._wide),
            x.like((), x.dtype._wide) if self.reduction == "mean" else None,
        )

    def kernel(self, *operands: Any) -> Kernel:
        return marked(self.forward, numbers_vary=False)

    def forward(
        self, x: Array, target: Array, weight: Array | None, smoothing: float
    ) -> tuple[Array | None, ...]:
        rows, weight = class_rows(x), widening.widened(weight)
        given = target, weight, rows.shape[1], widening.wide(x.dtype)
        classes, kept, divisor = as_step(self._read_target, *given)
        losses, statistics = kernels.cross_entropy(rows, classes, kept, weight, smoothing)
        if self.reduction == "none":
            result = losses.reshape(target.shape if x.ndim > 1 else ())
        else:
            result = kernels.total(losses, divisor)
        return result, classes, kept, statistics, divisor

    def _read_target(self, target: Array, weight: Array | None, count: int, kind: Any) -> list[Any]:
        """The classes, which of them count, and what a mean divides by. No logit is needed yet."""
        classes, kept = valid_classes(target, count, self.ignore_index)
        if self.reduction != "mean":
            return [classes, kept, None]
        shares = kept if weight is None else weight[classes] * kept
        return [classes, kept, shares.sum(dtype=kind, keepdims=True).reshape(())]

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        x, weight, smoothing = node.input(0), node.input(2), node.input(3)
        return bind(CrossEntropyBackward(), grad, x, weight, smoothing, *node.by_products())

    def decompose(self, x: Tensor, target: Tensor, weight: Any, smoothing: float) -> Any:
        classes, kept = bind_several(ValidClasses(self.ignore_index), x, target, weight)
        dim = int(x.ndim > 1)
        logs = widened(x).log_softmax(dim)
        if weight is not None:
            logs = logs * weight.view(-1, *[1] * (x.ndim - 2))
        losses = -logs.gather(dim, classes.unsqueeze(dim)).squeeze(dim)
        if smoothing:
            losses = losses * (1 - smoothing) - logs.mean(dim) * smoothing
        losses = losses.where(kept, 0)
        if self.reduction == "mean":
            return (losses.sum() / (kept if weight is None else weight[classes] * kept).sum(),)
        return (reduced(losses, self.reduction),)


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
    r"""The loss of a classifier, from its logits :math:`x` and the right class :math:`y`.

    .. math::

        -w_y \log \frac{e^{x_y}}{\sum_c e^{x_c}}

    The mean divides by the total weight of the targets that count.

    Args:
        input: Logits, of shape ``(C,)``, ``(N, C)`` or ``(N, C, *)``. Apply no softmax first.
        target: Class indices, in that shape without ``C``; or probabilities, in the shape of
            ``input``.
        weight: A weight :math:`w` for each class.
        ignore_index: A target that adds nothing to the loss or the gradient.
        label_smoothing: The share of each target that is spread evenly over all the classes.

    Example:
        >>> logits = torch.tensor([[2.0, 0.0], [0.0, 0.0]])
        >>> F.cross_entropy(logits, torch.tensor([0, 1]), reduction="none")
        tensor([0.1269, 0.6931])
    """
    reduction = read_reduction(reduction, size_average, reduce)
    if not 0 <= label_smoothing <= 1:
        raise RuntimeError(f"label_smoothing must be between 0.0 and 1.0. Got: {label_smoothing}")
    if input._spec.shape != target._spec.shape:
        if weight is not None:
            require_constant("cross_entropy", weight)
        op = CrossEntropy(as_int(ignore_index, "ignore_index"), reduction)
        return bind_several(op, input, target, weight, as_float(label_smoothing))[0]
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
        check_class_weight("cross_entropy", input._spec, classes, weight.to(input._dtype)._spec)
        target = target * weight.view(classes, *[1] * (input.ndim - 2))
    return reduced(-(input.log_softmax(dim) * target).sum(dim), reduction)
