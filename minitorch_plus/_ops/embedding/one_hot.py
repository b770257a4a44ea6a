"""Class numbers as rows of an identity matrix."""

from __future__ import annotations

import numpy as np

from ..._core import Array, Spec, dtypes, namespace
from ..._dispatch import Primitive, Tensor, bind, public, shifting
from ..._kernels.allocation import empty
from ..._kernels.reference.copying import fill_zeros
from ..._kernels.reference.indexing import all_below, check_bounds
from ..arguments import as_int
from ..value_check import check_values


class OneHot(Primitive):
    count: int
    differentiable = False
    batch = shifting()

    def infer(self, classes: Spec) -> Spec:
        return classes.like((*classes.shape, self.count))

    def forward(self, classes: Array) -> Array:
        xp, columns = namespace(classes), classes.reshape(-1)
        if xp is np and columns.size and not all_below(columns, self.count):
            _check_classes(columns, self.count)
        elif xp is not np:  # this doesn't wait for the GPU
            columns = check_bounds(columns, self.count, classes.ndim, error=RuntimeError)
        rows = fill_zeros(empty((*classes.shape, self.count), classes.dtype, xp))
        rows.reshape(-1)[xp.arange(0, rows.size, self.count) + columns] = 1
        return rows


@public
def one_hot(tensor: Tensor, num_classes: int = -1) -> Tensor:
    """Adds a last dimension that is 1 at each class and 0 elsewhere.

    Args:
        tensor: The classes, as int64, of shape ``(*)``. The result is ``(*, num_classes)``, in
            int64 too.
        num_classes: By default, one more than the largest class.

    Example:
        >>> F.one_hot(torch.tensor([2, 0]))
        tensor([[0, 0, 1],
                [1, 0, 0]])
    """
    if tensor._dtype is not dtypes.int64:
        raise RuntimeError(f"one_hot is only applicable to an int64 tensor, not {tensor.dtype}")
    count = as_int(num_classes, "num_classes")
    if count <= 0 and not tensor.numel():
        raise RuntimeError("Can not infer total number of classes from empty tensor")
    if count <= 0:
        count = int(tensor.max()) + 1 if count == -1 else count
        check_values(_check_classes, tensor, count)
    return bind(OneHot(count), tensor)


def _check_classes(classes: Array, count: int) -> None:
    if (lowest := int(classes.min())) < 0:
        raise RuntimeError(f"Class values must be non-negative, but one is {lowest}")
    if (highest := int(classes.max())) >= count:
        raise RuntimeError(f"Class values must be smaller than num_classes: {highest}, {count}")
