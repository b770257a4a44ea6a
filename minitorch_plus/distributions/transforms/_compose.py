"""A chain of transforms."""

from __future__ import annotations

import math
import weakref
from collections.abc import Sequence
from typing import Any

from ..._ops.exports import zeros_like
from ..._tensor import Tensor
from .. import constraints
from .._shapes import Shape, sum_last
from ..constraints._independent import widened
from ._transform import Transform


class ComposeTransform(Transform):
    """Applies each of ``parts`` in turn."""

    _settings = ("parts",)

    def __init__(self, parts: Sequence[Transform], cache_size: int = 0) -> None:
        super().__init__(cache_size)
        self.parts = [part.with_cache(cache_size) if cache_size else part for part in parts]

    def __call__(self, x: Tensor) -> Tensor:
        for part in self.parts:
            x = part(x)
        return x

    def __repr__(self) -> str:
        parts = ",\n    ".join(map(repr, self.parts))
        return f"{type(self).__name__}(\n    {parts}\n)"

    @property
    def domain(self) -> constraints.Constraint:
        """The first part's, with as many event dimensions as any part needs."""
        first = self.parts[0].domain if self.parts else constraints.real
        return widened(first, self._event_dims()[0] - first.event_dim)

    @property
    def codomain(self) -> constraints.Constraint:
        """The last part's, with as many event dimensions as any part needs."""
        last = self.parts[-1].codomain if self.parts else constraints.real
        return widened(last, self._event_dims()[-1] - last.event_dim)

    @property
    def bijective(self) -> bool:  # type: ignore[override]
        """Whether every part is one to one."""
        return all(part.bijective for part in self.parts)

    @property
    def sign(self) -> Any:
        return math.prod(part.sign for part in self.parts)

    def with_cache(self, cache_size: int = 1) -> Transform:
        if cache_size == self._cache_size:
            return self
        return ComposeTransform([part.with_cache(cache_size) for part in self.parts], cache_size)

    def log_abs_det_jacobian(self, x: Tensor, y: Tensor) -> Tensor:
        terms = []
        for index, (part, dims) in enumerate(zip(self.parts, self._event_dims(), strict=False), 1):
            image = y if index == len(self.parts) else part(x)
            terms.append(
                sum_last(part.log_abs_det_jacobian(x, image), dims - part.domain.event_dim)
            )
            x = image
        return sum(terms[1:], terms[0]) if terms else zeros_like(x)

    def forward_shape(self, shape: Shape) -> Shape:
        for part in self.parts:
            shape = part.forward_shape(shape)
        return shape

    def inverse_shape(self, shape: Shape) -> Shape:
        for part in reversed(self.parts):
            shape = part.inverse_shape(shape)
        return shape

    def _inverted(self) -> Transform:
        inverse = ComposeTransform([part.inv for part in reversed(self.parts)])
        inverse._inv = weakref.ref(self)
        return inverse

    def _event_dims(self) -> list[int]:
        """The event dimensions of the value before each part, and of the result."""
        dims = [0]
        for part in self.parts:
            dims = [d + max(part.domain.event_dim - dims[-1], 0) for d in dims]
            dims.append(dims[-1] + part.codomain.event_dim - part.domain.event_dim)
        return dims


identity_transform = ComposeTransform([])
