"""The base of transforms."""

from __future__ import annotations

import copy
import weakref
from typing import Any

from ..._tensor import Tensor
from .._shapes import Shape


class Transform:
    """A function with an inverse and a known Jacobian.

    A subclass defines ``domain``, ``codomain``, ``_call``, ``_inverse`` and
    ``log_abs_det_jacobian``, and ``sign`` if it is monotonic.

    Args:
        cache_size: With 1, the last input and output are kept, so that inverting is exact.
    """

    bijective = False
    domain: Any
    codomain: Any
    _inv: Any = None  # a weak reference to the inverse, so that there is no cycle
    _settings: tuple[str, ...] = ()  # the attributes that equality compares
    _kind: type | None = None  # the nearest of our own classes, since only their settings are known

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if cls.__module__.startswith(f"{__package__}."):
            cls._kind = cls

    def __init__(self, cache_size: int = 0) -> None:
        if cache_size not in (0, 1):
            raise ValueError(f"cache_size must be 0 or 1, not {cache_size}")
        self._cache_size = cache_size
        self._cached_x_y: tuple[Any, Any] = None, None
        self._inv = None
        super().__init__()  # a flow is a module too

    @property
    def event_dim(self) -> int:
        """How many of the last dimensions are transformed together."""
        if self.domain.event_dim != self.codomain.event_dim:
            raise ValueError("use domain.event_dim or codomain.event_dim, which differ")
        return int(self.domain.event_dim)

    @property
    def inv(self) -> Transform:
        """The inverse transform."""
        inverse: Transform | None = None if self._inv is None else self._inv()
        if inverse is None:
            inverse = self._inverted()
            self._inv = weakref.ref(inverse)
        return inverse

    @property
    def sign(self) -> Any:
        """1 where the function rises, and -1 where it falls."""
        raise NotImplementedError(f"{type(self).__name__} has no sign")

    def with_cache(self, cache_size: int = 1) -> Transform:
        """The same transform with another ``cache_size``."""
        if cache_size == self._cache_size:
            return self
        new = copy.copy(self)
        vars(new).update(vars(Transform(cache_size)))
        return new

    def __call__(self, x: Tensor) -> Tensor:
        if not self._cache_size:
            return self._call(x)
        if x is not self._cached_x_y[0]:
            self._cached_x_y = x, self._call(x)
        y: Tensor = self._cached_x_y[1]
        return y

    def log_abs_det_jacobian(self, x: Tensor, y: Tensor) -> Tensor:
        """The logarithm of how much volumes grow at ``x``, whose image is ``y``."""
        raise NotImplementedError(f"{type(self).__name__} has no log_abs_det_jacobian")

    def forward_shape(self, shape: Shape) -> Shape:
        """The output's shape, for an input's."""
        return shape

    def inverse_shape(self, shape: Shape) -> Shape:
        """The input's shape, for an output's."""
        return shape

    def __eq__(self, other: object) -> bool:
        if self._kind is None or not isinstance(other, self._kind):
            return other is self
        return all(_equal(getattr(self, name), getattr(other, name)) for name in self._settings)

    def __hash__(self) -> int:
        return object.__hash__(self) if self._kind is None else hash(self._kind)

    def __getstate__(self) -> dict[str, Any]:
        return {k: None if isinstance(v, weakref.ref) else v for k, v in vars(self).items()}

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"

    def _inverted(self) -> Transform:
        from ._inverse import InverseTransform

        return InverseTransform(self)

    def _inv_call(self, y: Tensor) -> Tensor:
        if not self._cache_size:
            return self._inverse(y)
        if y is not self._cached_x_y[1]:
            self._cached_x_y = self._inverse(y), y
        x: Tensor = self._cached_x_y[0]
        return x

    def _call(self, x: Tensor) -> Tensor:
        raise NotImplementedError(f"{type(self).__name__} must define _call")

    def _inverse(self, y: Tensor) -> Tensor:
        raise NotImplementedError(f"{type(self).__name__} has no inverse")


def _equal(a: Any, b: Any) -> bool:
    same = a == b
    return bool(same.all() if isinstance(same, Tensor) else same)
