"""The view that ``x[key]`` gives for integers, slices, None and ``...``."""

from __future__ import annotations

from typing import Any

from ..._core import Spec
from ..._core.arrays import MAX_DIMS
from ..._dispatch import Batch, Gradients, OpNode, Tensor, ViewPrimitive, bind

WHOLE = None, None, None


class Slice(ViewPrimitive):
    """In the key, a slice stands as the tuple ``(start, stop, step)``, which can be hashed."""

    key: tuple[Any, ...]

    def infer(self, x: Spec) -> Spec:
        return self._geometry(x)[0]

    def start(self, x: Spec) -> int:
        return self._geometry(x)[1]

    def _geometry(self, x: Spec) -> tuple[Spec, int]:
        spare = x.ndim - len(self.key) + self.key.count(None) + self.key.count(...)
        if spare < 0:
            raise IndexError(f"too many indices for tensor of dimension {x.ndim}")
        shape: list[int] = []
        strides: list[int] = []
        dim = start = 0
        for item in (*self.key, ...):
            if item is ...:
                shape += x.shape[dim : dim + spare]
                strides += x.strides[dim : dim + spare]
                dim, spare = dim + spare, 0
                continue
            if item is None:  # it steps over the next dimension
                shape.append(1)
                strides.append(x.shape[dim] * x.strides[dim] if dim < x.ndim else x.itemsize)
                continue
            size, stride = x.shape[dim], x.strides[dim]
            if type(item) is tuple:
                check_step(item)
                picked = range(size)[slice(*item)]
                shape.append(len(picked))
                strides.append(stride * min(picked.step, 1 << 31))
                start += stride * picked.start
            elif -size <= item < size:
                start += stride * (item % size)
            else:
                raise IndexError(
                    f"index {item} is out of bounds for dimension {dim} with size {size}"
                )
            dim += 1
        if len(shape) > MAX_DIMS:
            raise RuntimeError(f"a tensor has at most {MAX_DIMS} dimensions, not {len(shape)}")
        return x.viewed(shape, strides), start

    def decompose_sparse(self, x: Tensor) -> Tensor:
        from ..sparse.selection import subscripted  # which is made of views

        return subscripted(x, self.key)

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        x = node.input_spec()
        return grad.reshape(x.shape) if grad._spec.size == x.size else super().vjp(node, grad)

    def batch(self, batch: Batch) -> Tensor:
        return bind(Slice((WHOLE, *self.key)), batch.whole())


def check_step(bounds: tuple[Any, ...]) -> None:
    if bounds[2] is not None and bounds[2] <= 0:
        raise ValueError(f"step must be greater than zero, not {bounds[2]}")
