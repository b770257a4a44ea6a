"""A transform of several values at once."""

from __future__ import annotations

from ._compose import ComposeTransform
from ._transform import Transform


class IndependentTransform(ComposeTransform):
    """``base_transform``, with its Jacobian taken over some more of the last dimensions."""

    def __init__(
        self, base_transform: Transform, reinterpreted_batch_ndims: int, cache_size: int = 0
    ) -> None:
        super().__init__([base_transform], cache_size)
        self.base_transform, self.reinterpreted_batch_ndims = (
            self.parts[0],
            reinterpreted_batch_ndims,
        )

    @property
    def inv(self) -> Transform:
        return IndependentTransform(self.base_transform.inv, self.reinterpreted_batch_ndims)

    def with_cache(self, cache_size: int = 1) -> Transform:
        return IndependentTransform(
            self.base_transform.with_cache(cache_size), self.reinterpreted_batch_ndims
        )

    def _event_dims(self) -> list[int]:
        return [dims + self.reinterpreted_batch_ndims for dims in super()._event_dims()]
