"""For fairseq and torchvision, which read sizes so when they export."""

from ...._core.dtypes import int64
from ...._ops.creation.from_data import tensor
from ...._tensor import Tensor


def shape_as_tensor(x: Tensor) -> Tensor:
    return tensor(x.shape, dtype=int64)
