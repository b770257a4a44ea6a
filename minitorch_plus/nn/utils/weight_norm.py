"""Weight norm as a hook, which older checkpoints need."""

from __future__ import annotations

from typing import Any

from ..._tensor import Tensor
from ..modules.module import Module
from ..parameter import Parameter
from ._norms import M, find_hook, norm_except_dim, pop_hook, rescaled


class WeightNorm:
    """The hook that computes the weight before each call."""

    def __init__(self, name: str, dim: int | None) -> None:
        self.name = name
        self.dim = -1 if dim is None else dim

    def compute_weight(self, module: Module) -> Tensor:
        """The weight, from the module's length and direction."""
        g, v = getattr(module, f"{self.name}_g"), getattr(module, f"{self.name}_v")
        return rescaled(g, v, self.dim)

    def __call__(self, module: Module, inputs: Any) -> None:
        setattr(module, self.name, self.compute_weight(module))


def weight_norm(module: M, name: str = "weight", dim: int | None = 0) -> M:
    """Replaces a parameter with a length ``weight_g`` and a direction ``weight_v``.

    Each slice along ``dim`` has its own length; with None there is one. New code should use
    ``parametrizations.weight_norm``, which also loads these checkpoints.

    Example:
        >>> list(nn.utils.weight_norm(nn.Linear(2, 3)).state_dict())
        ['bias', 'weight_g', 'weight_v']
    """
    if find_hook(module, WeightNorm, name):
        raise RuntimeError(f"Cannot register two weight_norm hooks on the same parameter {name}")
    hook, weight = WeightNorm(name, dim), module.get_parameter(name)
    length = norm_except_dim(weight, hook.dim)
    delattr(module, name)
    module.register_parameter(f"{name}_g", Parameter(length))
    module.register_parameter(f"{name}_v", Parameter(weight))
    hook(module, ())
    module.register_forward_pre_hook(hook)
    return module


def remove_weight_norm(module: M, name: str = "weight") -> M:
    """Makes the weight a plain parameter again, with its present value.

    Args:
        module: A layer that ``weight_norm`` was applied to. It is changed, and returned.
        name: The weight's name.

    Example:
        >>> layer = nn.utils.remove_weight_norm(nn.utils.weight_norm(nn.Linear(2, 2)))
        >>> sorted(layer.state_dict())
        ['bias', 'weight']
    """
    weight = pop_hook(module, WeightNorm, name).compute_weight(module)
    for suffix in ("", "_g", "_v"):
        delattr(module, name + suffix)
    module.register_parameter(name, Parameter(weight))
    return module
