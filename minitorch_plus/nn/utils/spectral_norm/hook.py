"""Normalises a weight before each call."""

from __future__ import annotations

from typing import Any

from ...._tensor import Tensor
from ...modules.module import Module
from ...parameter import Parameter
from .. import _norms
from .._norms import M
from .load_state_dict_pre_hook import SpectralNormLoadStateDictPreHook
from .state_dict_hook import SpectralNormStateDictHook


class SpectralNorm:
    """The hook that computes the weight before each call."""

    def __init__(
        self, name: str = "weight", n_power_iterations: int = 1, dim: int = 0, eps: float = 1e-12
    ) -> None:
        self.name = name
        self.dim = dim
        self.n_power_iterations = n_power_iterations
        self.eps = eps

    def compute_weight(self, module: Module, do_power_iteration: bool) -> Tensor:
        """The weight, divided by the estimate of its largest singular value."""
        weight, u, v = (getattr(module, f"{self.name}_{part}") for part in ("orig", "u", "v"))
        matrix = _norms.as_matrix(weight, self.dim)
        if do_power_iteration:
            _norms.power_method(matrix.mH, v, u, self.n_power_iterations, self.eps)
        scaled: Tensor = weight / _norms.singular_value(matrix, u, v)
        return scaled

    def __call__(self, module: Module, inputs: Any) -> None:
        setattr(module, self.name, self.compute_weight(module, module.training))


def spectral_norm(
    module: M,
    name: str = "weight",
    n_power_iterations: int = 1,
    eps: float = 1e-12,
    dim: int | None = None,
) -> M:
    """Divides a weight by its largest singular value before each call.

    See ``parametrizations.spectral_norm``, which new code should use.

    Example:
        >>> list(nn.utils.spectral_norm(nn.Linear(2, 3)).state_dict())
        ['bias', 'weight_orig', 'weight_u', 'weight_v']
    """
    if _norms.find_hook(module, SpectralNorm, name):
        raise RuntimeError(f"Cannot register two spectral_norm hooks on the same parameter {name}")
    hook = SpectralNorm(name, n_power_iterations, _norms.output_dim(module, dim), eps)
    weight = module.get_parameter(name)
    u, v = _norms.first_vectors(_norms.as_matrix(weight, hook.dim), n_power_iterations, eps)
    delattr(module, name)
    module.register_parameter(f"{name}_orig", weight)
    setattr(module, name, weight.data)  # so that an initialiser can still reach it
    module.register_buffer(f"{name}_u", u)
    module.register_buffer(f"{name}_v", v)
    module.register_forward_pre_hook(hook)
    module.register_state_dict_post_hook(SpectralNormStateDictHook(hook))
    module._register_load_state_dict_pre_hook(SpectralNormLoadStateDictPreHook(hook))
    return module


def remove_spectral_norm(module: M, name: str = "weight") -> M:
    """Makes the weight a plain parameter again, with its present value."""
    hook = _norms.pop_hook(module, SpectralNorm, name)
    weight = hook.compute_weight(module, do_power_iteration=False)
    for suffix in ("", "_orig", "_u", "_v"):
        delattr(module, name + suffix)
    for table in (module._state_dict_hooks, module._load_state_dict_pre_hooks):
        for key, entry in list(table.items()):
            if getattr(getattr(entry, "hook", entry), "fn", None) is hook:
                del table[key]
    module.register_parameter(name, Parameter(weight))
    return module
