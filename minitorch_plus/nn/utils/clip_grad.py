"""Limits the size of gradients. ``foreach`` is a hint that has no effect."""

from __future__ import annotations

import math
import warnings
from collections.abc import Iterable, Iterator
from typing import TypeAlias

from ..._dispatch import is_sparse, public
from ..._ops.exports import stack, tensor
from ..._ops.foreach.update_all import clamp_all, scale_all
from ..._ops.reduction.joint_norm import joint_norms
from ..._tensor import Tensor
from ...autograd.grad_mode import no_grad

Tensors: TypeAlias = Tensor | Iterable[Tensor]


def _listed(tensors: Tensors) -> list[Tensor]:
    return [tensors] if isinstance(tensors, Tensor) else list(tensors)


def _gradients(parameters: Tensors) -> list[Tensor]:
    return [grad for parameter in _listed(parameters) if (grad := parameter.grad) is not None]


@public
@no_grad()
def get_total_norm(
    tensors: Tensors,
    norm_type: float = 2.0,
    error_if_nonfinite: bool = False,
    foreach: bool | None = None,
) -> Tensor:
    """The norm of all the tensors' elements, as if they were one vector."""
    order = float(norm_type)
    dense = [x.to_sparse().coalesce().values() if is_sparse(x) else x for x in _listed(tensors)]
    norms, rest = joint_norms(dense, order)
    if len(norms) == 1 and not rest:
        total = norms[0]
    elif norms := norms + [x.norm(order) for x in rest]:
        total = stack([norm.to(dense[0].device) for norm in norms]).norm(order)
    else:
        total = tensor(0.0)
    if error_if_nonfinite and not math.isfinite(total):
        raise RuntimeError(
            f"The total norm of order {order} for gradients is non-finite ({float(total)}), so "
            "it cannot be clipped"
        )
    return total


@public
@no_grad()
def clip_grads_with_norm_(
    parameters: Tensors, max_norm: float, total_norm: Tensor, foreach: bool | None = None
) -> None:
    """Scales the gradients by ``max_norm / (total_norm + 1e-6)``, if that is below 1."""
    factor = float(max_norm) / (total_norm + 1e-6)
    if not factor.is_cpu:  # to look at it would be to wait for the GPU
        factor = factor.clamp(max=1.0)
    if not factor.is_cpu or not factor >= 1:  # NaN spreads, as it does in PyTorch
        scale_all(_gradients(parameters), factor)


@public
def clip_grad_norm_(
    parameters: Tensors,
    max_norm: float,
    norm_type: float = 2.0,
    error_if_nonfinite: bool = False,
    foreach: bool | None = None,
) -> Tensor:
    """Scales the gradients so that their joint norm is at most ``max_norm``; returns what it was.

    Each is multiplied, in place, by ``min(1, max_norm / (norm + 1e-6))``. Call it between
    ``backward`` and the optimizer's step.

    Args:
        parameters: A tensor, or several, such as ``model.parameters()``. Those with no gradient are
            skipped.
        max_norm: The limit, for all the gradients taken as one vector.
        norm_type: The order of the norm, which may be ``inf``.
        error_if_nonfinite: Raises if the norm is infinite or NaN.
        foreach: A hint that changes nothing.

    Example:
        >>> weight = nn.Parameter(torch.zeros(2))
        >>> weight.grad = torch.tensor([3.0, 4.0])
        >>> nn.utils.clip_grad_norm_(weight, 1.0), weight.grad
        (tensor(5.), tensor([0.6000, 0.8000]))
    """
    listed = _listed(parameters)
    if not listed and isinstance(parameters, Iterator):
        warnings.warn("`parameters` is an empty generator: nothing is clipped", stacklevel=3)
    total = get_total_norm(_gradients(listed), norm_type, error_if_nonfinite)
    clip_grads_with_norm_(listed, max_norm, total)
    return total


@public
@no_grad()
def clip_grad_value_(parameters: Tensors, clip_value: float, foreach: bool | None = None) -> None:
    """Clamps each element of each gradient to within ``clip_value`` of zero."""
    clamp_all(_gradients(parameters), float(clip_value))
