"""The ``_FractionalMaxPoolNd`` base class."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from ...._ops.arguments import Sizes
from ...._tensor import Tensor
from ..module import Module
from ..utils import _ntuple


class _FractionalMaxPoolNd(Module):
    """The settings of fractional max pooling."""

    _dims: ClassVar[int]
    _random_samples: Tensor | None

    def __init__(
        self,
        kernel_size: Sizes,
        output_size: Sizes | None = None,
        output_ratio: float | Sequence[float] | None = None,
        return_indices: bool = False,
        _random_samples: Tensor | None = None,
    ) -> None:
        """Sets the window and the result's size, each as one number or one for each dimension.

        Args:
            kernel_size: The size of the window.
            output_size: The spatial sizes of the result.
            output_ratio: Or those as fractions of the input's.
            return_indices: Also return where each maximum was, for unpooling.
            _random_samples: Fixed values of ``u``, of shape ``(N, C, spatial dimensions)``.
        """
        super().__init__()
        each = _ntuple(self._dims)
        self.kernel_size = each(kernel_size)
        self.return_indices = return_indices
        self.register_buffer("_random_samples", _random_samples)
        self.output_size = None if output_size is None else each(output_size)
        self.output_ratio = None if output_ratio is None else each(output_ratio)
        if min(self.kernel_size) < 1:
            raise ValueError(f"kernel_size must be greater than 0, but got {kernel_size}")
        if (output_size is None) == (output_ratio is None):
            raise ValueError(
                f"give one of output_size and output_ratio, not {output_size} and {output_ratio}"
            )
        if not all(0 < ratio < 1 for ratio in self.output_ratio or ()):
            raise ValueError(f"output_ratio must be between 0 and 1 (got {output_ratio})")
