"""PyTorch's private names that libraries reach, laid out as PyTorch's modules are.

They exist only under the alias. Each gives the answer that is true here, and names who asks. Where
we have a module of the same path, what is in ``__all__`` here is added to it.
"""

from __future__ import annotations

import builtins
import sys
from typing import Any

from ..._core.memory_format import contiguous_format
from ..._core.naming import PACKAGE
from ..._ops.assertions import _check_tensor_all_with, _check_with
from ..._ops.exports import mm, tensor
from ..._tensor import Tensor
from ...jit import ScriptModule
from .._segments import (
    _convert_indices_from_coo_to_csr,
    _convert_indices_from_csr_to_coo,
    _segment_reduce,
)

__all__ = [
    "ScriptModule",
    "_check_tensor_all_with",
    "_check_with",
    "_convert_indices_from_coo_to_csr",
    "_convert_indices_from_csr_to_coo",
    "_segment_reduce",
    "_shape_as_tensor",
    "_softmax_backward_data",
    "dsmm",
    "legacy_contiguous_format",
    "sym_float",
    "sym_int",
    "sym_max",
    "sym_min",
    "sym_not",
    "torch",
]

torch = sys.modules[PACKAGE]  # kornia and transformers write `torch.torch.Tensor`
dsmm = mm  # linear_operator
legacy_contiguous_format = contiguous_format  # transformers
# No size is symbolic here. For transformers and kornia.
sym_float, sym_int, sym_max, sym_min = float, int, builtins.max, builtins.min


def sym_not(a: Any) -> bool:
    return not a


def _shape_as_tensor(input: Tensor) -> Tensor:
    """For torchvision and kornia."""
    return tensor(input.shape, dtype=torch.int64, device="cpu")


def _softmax_backward_data(grad: Tensor, output: Tensor, dim: int, input_dtype: Any) -> Tensor:
    """For transformers' SEW-D."""
    return (output * (grad - (grad * output).sum(dim, keepdim=True))).to(input_dtype)
