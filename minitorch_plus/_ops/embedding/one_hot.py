"""Class numbers as rows of an identity matrix."""

from __future__ import annotations

from ..._core import Array, dtypes
from ..._dispatch import Tensor, public
from ..arguments import as_int
from ..value_check import check_values


@public
def one_hot(tensor: Tensor, num_classes: int = -1) -> Tensor:
    """Adds a last dimension that is 1 at each class and 0 elsewhere.

    By default ``num_classes`` is one more than the largest class.

    Example:
        >>> F.one_hot(torch.tensor([2, 0]))
        tensor([[0, 0, 1],
                [1, 0, 0]])
    """
    if tensor._dtype is not dtypes.int64:
        raise RuntimeError(f"one_hot is only applicable to an int64 tensor, not {tensor.dtype}")
    count = as_int(num_classes, "num_classes")
    if tensor.is_cuda and count > 0:
        pass  # scatter_ checks the classes without waiting for the GPU
    elif tensor.numel():
        count = int(tensor.max()) + 1 if count == -1 else count
        check_values(_check_classes, tensor, count)
    elif count <= 0:
        raise RuntimeError("Can not infer total number of classes from empty tensor")
    return tensor.new_zeros((*tensor.shape, count)).scatter_(-1, tensor.unsqueeze(-1), 1)


def _check_classes(classes: Array, count: int) -> None:
    if (lowest := int(classes.min())) < 0:
        raise RuntimeError(f"Class values must be non-negative, but one is {lowest}")
    if (highest := int(classes.max())) >= count:
        raise RuntimeError(f"Class values must be smaller than num_classes: {highest}, {count}")
