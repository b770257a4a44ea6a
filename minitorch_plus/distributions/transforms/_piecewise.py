"""Transforms that treat each piece of a value apart."""

from __future__ import annotations

from collections.abc import Sequence

from ..._tensor import Tensor
from .._pieces import listed
from ._transform import Transform


class Piecewise(Transform):
    """Cuts a value along ``dim``, gives a piece to each of ``tseq``, and joins the results."""

    _settings: tuple[str, ...] = ("transforms", "dim")

    def __init__(self, tseq: Sequence[Transform], dim: int = 0, cache_size: int = 0) -> None:
        super().__init__(cache_size)
        self.transforms = [t.with_cache(1) if cache_size else t for t in listed(tseq, Transform)]
        self.dim = dim

    @property
    def bijective(self) -> bool:  # type: ignore[override]
        """Whether every part is one to one."""
        return all(t.bijective for t in self.transforms)

    def _call(self, x: Tensor) -> Tensor:
        return self._join(
            [t(piece) for t, piece in zip(self.transforms, self._cut(x), strict=True)]
        )

    def _inverse(self, y: Tensor) -> Tensor:
        pieces = zip(self.transforms, self._cut(y), strict=True)
        return self._join([t.inv(piece) for t, piece in pieces])

    def _growths(self, x: Tensor, y: Tensor) -> list[Tensor]:
        pieces = zip(self.transforms, self._cut(x), self._cut(y), strict=True)
        return [t.log_abs_det_jacobian(before, after) for t, before, after in pieces]

    def _cut(self, value: Tensor) -> list[Tensor]:
        raise NotImplementedError

    def _join(self, pieces: list[Tensor]) -> Tensor:
        raise NotImplementedError
