"""What the normalisation ops share: their checks, shapes and derivative."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..._core import Array, Shape, Spec
from ..._dispatch import Gradients, OpNode, Primitive, Tensor, bind_several, decomposed
from ..precision import widened
from .standardize_backward import StandardizeBackward


class Standardize(Primitive):
    """``(x - mean) / sqrt(variance + eps) * weight + bias``; a subclass says over which axes."""

    eps: float
    channels_last: bool
    saves = (0, 1)
    by_products = 2  # the statistics
    widens = False
    launches_once = True
    jvp = batch = decomposed

    def statistics_view(self, shape: Shape) -> tuple[Shape, Shape]:
        """A shape in which to see the input, and the axes of it that a statistic covers."""
        return shape, (0, *range(2, len(shape)))

    def statistics_shape(self, shape: Shape) -> Shape:
        view, axes = self.statistics_view(shape)
        return tuple([size for axis, size in enumerate(view) if axis not in axes])

    def parameter_shape(self, shape: Shape) -> Shape:
        """The shape in which the weight and the bias broadcast against the input."""
        return shape[1], *[1] * (len(shape) - 2)

    def weight_shape(self, shape: Shape) -> Shape:
        return shape[1:2]

    def check(self, x: Spec, *parameters: Any) -> None:
        check_channels("batch_norm", x, *parameters)

    def infer(self, x: Spec, *parameters: Any) -> tuple[Spec | None, ...]:
        self.check(x, *parameters)
        order = (0, *range(2, x.ndim), 1) if self.channels_last else None
        statistic = x.like(self.statistics_shape(x.shape), x.dtype._wide)
        return x.like(order=order), statistic, statistic

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        op = StandardizeBackward(self, node.wanted()[:3], node.spare())
        return bind_several(op, grad, node.input(0), node.input(1), *node.by_products())

    def gradients(self, *args: Any, **kwargs: Any) -> Sequence[Array]:
        """The backward kernel. It takes the gradient, input, weight, statistics and ``spare``."""
        raise NotImplementedError

    def differentiate(self, scaled: Tensor, x: Tensor, mean: Any, spread: Any) -> Sequence[Tensor]:
        """In tensor ops: the input's gradient from that of the normalised values, and those."""
        # The statistics are worked out again, since they depend on the input too.
        shape = x._spec.shape
        view, axes = self.statistics_view(shape)
        x, scaled = x.reshape(view), scaled.reshape(view)
        if mean is not None:
            x = x - x.mean(axes, True)
        rstd = 1 / ((x * x).mean(axes, True) + self.eps).sqrt()
        unit = x * rstd
        grad_x = scaled - unit * (scaled * unit).mean(axes, True)
        if mean is not None:
            grad_x = grad_x - scaled.mean(axes, True)
        return (grad_x * rstd).reshape(shape), unit.reshape(shape)

    def decompose(self, x: Tensor, weight: Any, bias: Any, *running: Any) -> tuple[Any, ...]:
        unit, *statistics = self.standardized(widened(x), *running)
        shape = self.parameter_shape(x._spec.shape)
        y = unit if weight is None else unit * weight.reshape(shape)
        return y if bias is None else y + bias.reshape(shape), *statistics

    def standardized(self, x: Tensor, *running: Any) -> tuple[Tensor, ...]:
        """In tensor ops: the normalised values, and their mean and variance with no history."""
        view, axes = self.statistics_view(shape := x._spec.shape)
        x = x.reshape(view)
        mean = x.mean(axes, True)
        centred = x - mean if self.is_centred() else x
        variance = (centred * centred).mean(axes, True)
        kept = [part.detach().view(self.statistics_shape(shape)) for part in (mean, variance)]
        return (centred * (variance + self.eps).rsqrt()).reshape(shape), *kept

    def is_centred(self) -> bool:
        return True


def signature_of(*operands: Any) -> list[Any]:
    """What ``infer`` is given for these operands."""
    return [x if x is None else getattr(x, "_spec", type(x)) for x in operands]


def check_channels(name: str, x: Spec, weight: Any, bias: Any, mean: Any, variance: Any) -> None:
    """The parameters and running statistics have one value for each channel."""
    if x.ndim < 2:
        raise IndexError(f"{name}: expected an input of shape (N, C, *), but got {list(x.shape)}")
    check_specs(
        name, x, x.shape[1:2], running_mean=mean, running_var=variance, weight=weight, bias=bias
    )
    if (mean is None) != (variance is None):
        raise ValueError("running_mean and running_var must either both be None or neither be None")


def check_specs(name: str, x: Spec, shape: Shape, **parameters: Any) -> None:
    """Each parameter has this shape, and the input's dtype (or float32, if that is a half)."""
    kind = x.dtype
    if not kind.is_floating_point:
        raise NotImplementedError(
            f"{name} is not implemented for {kind}: it needs a floating point dtype"
        )
    for role, spec in parameters.items():
        if spec is None:
            continue
        if type(spec) is not Spec:
            raise TypeError(f"{name}(): argument '{role}' must be Tensor, not {spec.__name__}")
        if spec.dtype is not kind and spec.dtype is not kind._wide:
            raise RuntimeError(f"{name}: the input is {kind}, but {role} is {spec.dtype}")
        if spec.shape != shape:
            raise RuntimeError(
                f"{name}: expected {role} of shape {list(shape)} for an input of shape "
                f"{list(x.shape)}, but got {list(spec.shape)}"
            )
