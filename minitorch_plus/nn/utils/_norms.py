"""The arithmetic of weight norm and spectral norm, which come as hooks and as parametrizations."""

from __future__ import annotations

from typing import Any, TypeVar

from ..._tensor import Tensor
from ...autograd.grad_mode import no_grad
from .. import functional as F
from ..modules.conv import _ConvTransposeNd
from ..modules.module import Module

M = TypeVar("M", bound=Module)


def norm_except_dim(v: Tensor, dim: int) -> Tensor:
    """The 2-norm of each slice along ``dim``, with kept dimensions; of everything, for -1."""
    if dim == -1:
        return v.norm()
    others = [other for other in range(v.ndim) if other != range(v.ndim)[dim]]
    return v.norm(2, others, True) if others else v.abs()


def rescaled(g: Tensor, v: Tensor, dim: int) -> Tensor:
    """The weight with the direction of ``v`` and the length ``g``."""
    return v * (g / norm_except_dim(v, dim))


def output_dim(module: Module, dim: int | None) -> int:
    """The dimension of a layer's weight that counts its outputs, unless one is given."""
    return int(isinstance(module, _ConvTransposeNd)) if dim is None else dim


def as_matrix(weight: Tensor, dim: int) -> Tensor:
    """The weight with ``dim`` as rows, and the other dimensions as columns."""
    return weight.movedim(dim, 0).reshape(weight.size(dim), -1)


def first_vectors(matrix: Tensor, iterations: int, eps: float) -> list[Tensor]:
    """Random unit vectors ``u`` and ``v`` from which to start the power method."""
    if iterations <= 0:
        raise ValueError(f"Expected n_power_iterations to be positive, but got {iterations}")
    return [F.normalize(matrix.new_empty(n).normal_(), dim=0, eps=eps) for n in matrix.shape]


@no_grad()
def power_method(matrix: Tensor, left: Tensor, right: Tensor, steps: int, eps: float) -> None:
    """Moves two vectors toward the first singular ones, in place, starting with ``left``."""
    for _ in range(steps):
        left.copy_(F.normalize(matrix @ right, dim=0, eps=eps))
        right.copy_(F.normalize(matrix.mH @ left, dim=0, eps=eps))


def singular_value(matrix: Tensor, u: Tensor, v: Tensor) -> Tensor:
    """The estimate. It takes copies, since the vectors may move again before backward runs."""
    return u.clone().conj() @ (matrix @ v.clone())


def find_hook(module: Module, kind: type[Any], name: str) -> tuple[int, Any] | None:
    """The key and the hook of this class that computes the named weight."""
    hooks = module._forward_pre_hooks.items()
    return next(
        ((k, hook) for k, hook in hooks if isinstance(hook, kind) and hook.name == name), None
    )


def pop_hook(module: Module, kind: type, name: str) -> Any:
    """Removes that hook and returns it."""
    if (found := find_hook(module, kind, name)) is None:
        raise ValueError(f"{kind.__name__} of '{name}' not found in {module}")
    return module._forward_pre_hooks.pop(found[0])
