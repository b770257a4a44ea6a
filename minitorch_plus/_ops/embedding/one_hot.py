"""Class numbers as rows of an identity matrix."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..._core import dtypes
from ..._dispatch import public
from ..arguments import as_int

if TYPE_CHECKING:
    from ..._tensor import Tensor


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
        lowest, highest = int(tensor._raw.min()), int(tensor._raw.max())
        count = highest + 1 if count == -1 else count
        if lowest < 0:
            raise RuntimeError(f"Class values must be non-negative, but one is {lowest}")
        if highest >= count:
            raise RuntimeError(f"Class values must be smaller than num_classes: {highest}, {count}")
    elif count <= 0:
        raise RuntimeError("Can not infer total number of classes from empty tensor")
    return tensor.new_zeros((*tensor.shape, count)).scatter_(-1, tensor.unsqueeze(-1), 1)
