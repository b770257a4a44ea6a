"""A transform run backwards."""

from __future__ import annotations

from typing import Any

from ..._core.naming import known_as
from ..._tensor import Tensor
from .._shapes import Shape
from ._transform import Transform


@known_as("distributions.transforms._InverseTransform")
class InverseTransform(Transform):
    """What ``Transform.inv`` gives."""

    _settings = ("_inv",)
    _inv: Transform

    def __init__(self, transform: Transform) -> None:
        super().__init__()
        self._inv = transform

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update({"_inv": state.get("_forward")}, **state)  # the name in version 0.1

    def __call__(self, x: Tensor) -> Tensor:
        return self._inv._inv_call(x)

    def __repr__(self) -> str:
        return f"_InverseTransform({self._inv})"

    @property
    def domain(self) -> Any:
        return self._inv.codomain

    @property
    def codomain(self) -> Any:
        return self._inv.domain

    @property
    def bijective(self) -> bool:  # type: ignore[override]
        return self._inv.bijective

    @property
    def inv(self) -> Transform:
        return self._inv

    @property
    def sign(self) -> Any:
        return self._inv.sign

    def log_abs_det_jacobian(self, x: Tensor, y: Tensor) -> Tensor:
        return -self._inv.log_abs_det_jacobian(y, x)

    def with_cache(self, cache_size: int = 1) -> Transform:
        return self._inv.with_cache(cache_size).inv

    def forward_shape(self, shape: Shape) -> Shape:
        return self._inv.inverse_shape(shape)

    def inverse_shape(self, shape: Shape) -> Shape:
        return self._inv.forward_shape(shape)
