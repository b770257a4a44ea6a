"""From a constraint to a transform whose results meet it."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from .. import _exports
from .._tensor import Tensor
from . import constraints
from .transforms import (
    AffineTransform,
    CatTransform,
    ComposeTransform,
    CorrCholeskyTransform,
    ExpTransform,
    IndependentTransform,
    LowerCholeskyTransform,
    PositiveDefiniteTransform,
    SigmoidTransform,
    SoftmaxTransform,
    StackTransform,
    StickBreakingTransform,
    Transform,
    identity_transform,
)

__all__ = ["ConstraintRegistry", "biject_to", "transform_to"]


class ConstraintRegistry:
    """Called with a constraint, gives a transform from unconstrained values into its set."""

    def __init__(self) -> None:
        self._registry: dict[Any, Callable[[Any], Transform]] = {}

    def register(self, constraint: Any, factory: Callable[[Any], Transform] | None = None) -> Any:
        """Sets the function that makes a kind of constraint's transform. Also a decorator."""
        if factory is None:
            return lambda factory: self.register(constraint, factory)
        kind = constraint if isinstance(constraint, type) else type(constraint)
        if not issubclass(kind, constraints.Constraint):
            raise TypeError(f"expected a Constraint or a subclass, not {constraint!r}")
        self._registry[kind] = factory
        return factory

    def __call__(self, constraint: constraints.Constraint) -> Transform:
        key = type(constraint)
        if key not in self._registry:
            raise NotImplementedError(f"Cannot transform {constraint} constraints")
        return self._registry[key](constraint)


def _above(c: Any) -> Transform:
    return ComposeTransform([ExpTransform(), AffineTransform(c.lower_bound, 1)])


def _below(c: Any) -> Transform:
    return ComposeTransform([ExpTransform(), AffineTransform(c.upper_bound, -1)])


def _between(c: Any) -> Transform:
    bounds = c.lower_bound, c.upper_bound
    if not any(isinstance(bound, Tensor) for bound in bounds) and bounds == (0, 1):
        return SigmoidTransform()
    stretch = AffineTransform(c.lower_bound, c.upper_bound - c.lower_bound)
    return ComposeTransform([SigmoidTransform(), stretch])


def _with_common_sets() -> ConstraintRegistry:
    registry = ConstraintRegistry()
    registry.register(constraints.real, lambda _: identity_transform)
    registry.register(constraints.greater_than, _above)
    registry.register(constraints.greater_than_eq, _above)
    registry.register(constraints.less_than, _below)
    registry.register(constraints.interval, _between)
    registry.register(constraints.half_open_interval, _between)
    registry.register(
        constraints.independent,
        lambda c: IndependentTransform(registry(c.base_constraint), c.reinterpreted_batch_ndims),
    )
    registry.register(constraints.corr_cholesky, lambda _: CorrCholeskyTransform())
    registry.register(
        constraints.cat, lambda c: CatTransform([*map(registry, c.cseq)], c.dim, c.lengths)
    )
    registry.register(constraints.stack, lambda c: StackTransform([*map(registry, c.cseq)], c.dim))
    return registry


biject_to = _with_common_sets()
biject_to.register(constraints.simplex, lambda _: StickBreakingTransform())
transform_to = _with_common_sets()
transform_to.register(constraints.simplex, lambda _: SoftmaxTransform())
transform_to.register(constraints.lower_cholesky, lambda _: LowerCholeskyTransform())
transform_to.register(constraints.positive_definite, lambda _: PositiveDefiniteTransform())
transform_to.register(constraints.positive_semidefinite, lambda _: PositiveDefiniteTransform())

_exports.publish(__name__)
