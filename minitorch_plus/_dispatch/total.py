"""How the backward pass adds up the small gradients that meet at a node."""

from __future__ import annotations

from functools import reduce
from typing import Any

import numpy as np

from .._core import CPU, Array, Spec
from .fused import Fused
from .primitive import Kernel, exact
from .wrapping import Tensor, is_sparse


class Total(Fused):
    """The sum of any number of tensors of one shape and dtype, for the price of one op."""

    def infer(self, first: Spec, *others: Spec) -> Any:
        alike = all(x.c_contiguous and not x.form for x in (first, *others)) and first.size
        return first.like() if alike and first.device is CPU else NotImplemented

    def kernel(self, first: Spec, *others: Spec) -> Kernel:
        def several(*terms: Array) -> Any:
            return np.asarray(np.add.reduce(terms))

        def numbers(*terms: Array) -> Any:
            return np.array(sum(map(float, terms)), terms[0].dtype)

        if not first.ndim and first.dtype.is_floating_point:
            return numbers if first.dtype._narrow else exact(numbers)
        total = np.add if first.ndim and len(others) == 1 else several
        return total if first.dtype._narrow else exact(total)

    def decompose(self, *terms: Tensor) -> Tensor:
        return reduce(lambda total, x: x + total if is_sparse(total) else total + x, terms)
