"""The gradients of any of the normalisations."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any

from ..._core import Spec
from ..._dispatch import Fused, Kernel, Tensor
from ..precision import widened

if TYPE_CHECKING:
    from .standardize import Standardize


class StandardizeBackward(Fused):
    """Its operands are the gradient, the input, the weight and the two statistics."""

    norm: Standardize
    wanted: tuple[bool, ...]
    spare: bool
    widens = False
    launches_once = True

    def infer(self, grad: Spec, x: Spec, *others: Spec | None) -> tuple[Spec | None, ...]:
        parameter = x.like(self.norm.weight_shape(x.shape), x.dtype._wide)
        specs = x.like(), parameter, parameter
        return tuple(
            [spec if wanted else None for spec, wanted in zip(specs, self.wanted, strict=True)]
        )

    def kernel(self, *specs: Spec | None) -> Kernel:
        return partial(self.norm.gradients, spare=self.spare)

    def may_reuse(self) -> bool:
        return self.spare

    def decompose(self, grad: Tensor, x: Tensor, weight: Tensor | None, *statistics: Any) -> Any:
        grad, shape = widened(grad), self.norm.parameter_shape(x._spec.shape)
        scaled = grad if weight is None else grad * weight.reshape(shape)
        grad_x, unit = self.norm.differentiate(scaled, widened(x), *statistics)
        return grad_x, *[
            term.sum_to_size(shape).reshape(self.norm.weight_shape(x.shape)) if wanted else None
            for term, wanted in zip((grad * unit, grad), self.wanted[1:], strict=True)
        ]
