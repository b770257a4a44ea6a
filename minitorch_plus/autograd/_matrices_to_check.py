"""Jacobians by three methods, for ``gradcheck``. Each is real: a complex number counts as two."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import numpy as np

from .._core import Array, dtypes
from .._dispatch import Tensor
from .._transforms.forward.forward import Forward
from .._transforms.gradients import grad


def _directions(tensor: Tensor) -> list[tuple[tuple[int, ...], complex]]:
    """Each element, with each way in which it can move, in the order of ``_flat``."""
    units = (1, 1j) if tensor.is_complex() else (1,)
    return [(index, unit) for index in np.ndindex(tensor.shape) for unit in units]


def flat(tensor: Tensor) -> Array:
    wide = dtypes.complex128 if tensor.is_complex() else dtypes.float64
    return tensor.detach().to_dense().to("cpu", wide).numpy().flatten().view(np.float64)


def by_differences(
    evaluate: Callable[[], list[Tensor]], x: Tensor, eps: float
) -> list[list[Array]]:
    """For each direction of ``x``, the slope of each output."""
    memory, columns = x.data, []  # written to unnoticed, so that no saved value looks stale
    for index, unit in _directions(x):
        original, ends, kinds = memory[index].clone(), [], []
        try:
            for step in (eps, -eps):
                memory[index] = original + step * unit
                outputs = evaluate()
                ends.append([flat(output) for output in outputs])
                kinds.append([(output.dtype, list(output.shape)) for output in outputs])
        finally:
            memory[index] = original
        if kinds[0] != kinds[1]:
            raise AssertionError(
                "the function must return outputs with the same shape and dtype when inputs are "
                f"perturbed, not {kinds[0]} and {kinds[1]}"
            )
        with np.errstate(all="ignore"):
            columns.append([(a - b) / (2 * eps) for a, b in zip(*ends, strict=True)])
    return columns


def by_backward(output: Tensor, variables: Sequence[Tensor]) -> list[Array]:
    """For each variable, a matrix with a row for each of its directions."""
    directions = _directions(output)
    matrices = [np.zeros((len(_directions(x)), len(directions))) for x in variables]
    for column, (index, unit) in enumerate(directions) if output.requires_grad else ():
        seed = output.new_zeros(output.shape)
        seed[index] = unit
        found = grad(output, variables, seed, retain_graph=True, allow_unused=True)
        for matrix, gradient in zip(matrices, found, strict=True):
            if gradient is not None:
                matrix[:, column] = flat(gradient)
    return matrices


def by_tangents(evaluate: Callable[[], list[Tensor]], x: Tensor) -> list[list[Array]]:
    """What ``by_differences`` gives, by forward mode."""
    columns = []
    for index, unit in _directions(x):
        tangent = x.new_zeros(x.shape)
        tangent[index] = unit
        columns.append([*map(flat, pushed(evaluate, x, tangent))])
    return columns


def pushed(evaluate: Callable[[], list[Tensor]], x: Tensor, tangent: Tensor) -> list[Tensor]:
    """The outputs' tangents, if ``x`` itself has this one."""
    level = Forward()
    level.attach(x, tangent)
    with level:
        pairs = [(y, level.tangent(y)) for y in evaluate()]
    return [y.new_zeros(y.shape) if t is None else t for y, t in pairs]
