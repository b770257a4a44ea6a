"""Gives kernels arrays that they can compute with: unflipped, and of at least 32 bits."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..._core import CPU, META, SPARSE, Array, Spec
from ..._core.device import device
from ..._core.spec import CONJUGATED
from ..._kernels.reference.copying import cast, copy_into
from ..primitive import Kernel, Primitive


def choose_kernel(
    op: Primitive, signature: Sequence[Any], where: device, writes: Sequence[int] = ()
) -> Kernel:
    """The function of the operands' own arrays that does the op's work."""
    specs = {index: item for index, item in enumerate(signature) if type(item) is Spec}
    if where is META:
        return lambda *arrays: None
    sparse = any(spec.form == SPARSE for spec in specs.values())
    kernel, widens = (op.forward_sparse, False) if sparse else (op.kernel(*signature), op.widens)
    widens = getattr(kernel, "widens", widens) and (where is CPU or op.widens_on_gpu)
    awkward = {i: spec for i, spec in specs.items() if spec.flip or (widens and spec.dtype._narrow)}
    if not awkward:
        return kernel
    written = [index % len(signature) for index in writes]

    def staged(*arrays: Any) -> Any:
        given = list(arrays)
        for index, spec in awkward.items():
            wide = cast(arrays[index], spec.dtype._wide._numpy) if widens else arrays[index]
            given[index] = flipped(wide, spec.flip)
        result = kernel(*given)
        for index in awkward.keys() & written:
            copy_into(arrays[index], flipped(given[index], awkward[index].flip))
        return result

    return staged


def flipped(array: Array, flip: int) -> Array:
    """The values that a tensor with this flip shows for its memory, and also the reverse."""
    if not flip:
        return array
    result = np.conjugate(array) if flip == CONJUGATED else np.negative(array)
    return result if array.ndim else result[...]
