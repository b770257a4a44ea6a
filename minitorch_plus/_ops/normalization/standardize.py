"""What the normalisation ops share: their checks and their differentiable backward pass."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..._core import Array, Shape, dtypes
from ..._dispatch import Gradients
from ..._dispatch.adapter import Op
from ..arguments import require_tensor
from ..precision import require_floating, widened

if TYPE_CHECKING:
    from ..._tensor import Tensor


class Standardize(Op):
    """``(x - mean) / sqrt(variance + eps) * weight + bias``; a subclass says over which axes."""

    saves = (0, 1)
    centred = True
    eps: float

    def statistics_view(self, shape: Shape) -> tuple[Shape, Shape]:
        """A shape in which to see the input, and the axes of it that a statistic covers."""
        raise NotImplementedError

    def parameter_shape(self, shape: Shape) -> Shape:
        """The shape in which the weight and the bias broadcast against the input."""
        return shape[1], *[1] * (len(shape) - 2)

    def backward(self, grad: Tensor) -> Gradients:
        # The statistics are worked out again, in tensor ops, since they depend on the input too.
        x, grad = widened(self.input(0)), widened(grad)
        shape = x._spec.shape
        view, axes = self.statistics_view(shape)
        x = x.reshape(view)
        if self.centred:
            x = x - x.mean(axes, True)
        rstd = 1 / ((x * x).mean(axes, True) + self.eps).sqrt()
        unit = x * rstd
        scaled = self.weighted(grad).reshape(view)
        grad_x = scaled - unit * (scaled * unit).mean(axes, True)
        if self.centred:
            grad_x = grad_x - scaled.mean(axes, True)
        return (grad_x * rstd).reshape(shape), *self.parameter_gradients(grad, unit.reshape(shape))

    def weighted(self, grad: Tensor) -> Tensor:
        """The gradient of the normalised values, from that of the result."""
        weight = self.input(1)
        return grad if weight is None else grad * weight.reshape(self.parameter_shape(grad.shape))

    def parameter_gradients(self, grad: Tensor, unit: Tensor) -> list[Tensor | None]:
        """The gradients of the weight and the bias, given the normalised values."""
        shape = self.parameter_shape(grad.shape)
        return [
            term.sum_to_size(shape).reshape(self.input_shape(index)) if self.needs(index) else None
            for index, term in ((1, grad * unit), (2, grad))
        ]

    def wanted(self, grads: Sequence[Array]) -> tuple[Array, ...]:
        """Of a backward kernel's results, those that are needed, in their inputs' shapes."""
        return tuple(
            [
                None
                if edge is None
                else grad
                if grad.shape == edge[2].shape
                else grad.reshape(edge[2].shape)
                for grad, edge in zip(grads, self._edges, strict=False)
            ]
        )


def check_parameters(name: str, input: Tensor, shape: Shape, **parameters: Tensor | None) -> None:
    """Each parameter has this shape, and the input's dtype (or float32, if that is a half)."""
    kind = input._dtype
    if not kind.is_floating_point:
        require_floating(input, name)
    for role, value in parameters.items():
        if value is None:
            continue
        if getattr(value, "_dtype", None) is not kind:
            require_tensor(value, name, role)
            if not (kind._narrow and value._dtype is dtypes.float32):
                raise RuntimeError(f"{name}: the input is {kind}, but {role} is {value._dtype}")
        if value._spec.shape != shape:
            raise RuntimeError(
                f"{name}: expected {role} of shape {list(shape)} for an input of shape "
                f"{list(input.shape)}, but got {list(value.shape)}"
            )
