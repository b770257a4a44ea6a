"""A sparse tensor of zeros."""

from __future__ import annotations

from ..._core import CooArray, Spec, namespace_of
from ..._core.layout import COMPRESSED
from ..._dispatch import Primitive


class NoEntries(Primitive):
    spec: Spec

    def infer(self) -> Spec:
        if self.spec.layout in COMPRESSED and self.spec.ndim < 2:
            raise RuntimeError(f"{self.spec.layout} holds matrices, not {list(self.spec.shape)}")
        return self.spec

    def forward(self) -> CooArray:
        spec, xp = self.spec, namespace_of(self.spec.device)
        indices, values = xp.empty((spec.ndim, 0), "int64"), xp.empty(0, spec.dtype._numpy)
        return CooArray(indices, values, spec.shape, True).replaced(layout=spec.layout)
