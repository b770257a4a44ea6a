"""A weight as a length and a direction."""

from __future__ import annotations

import functools
from typing import Any

from ...._tensor import Tensor
from ...modules.module import Module
from .._norms import M, norm_except_dim, rescaled
from ..parametrize import register_parametrization


class _WeightNorm(Module):
    def __init__(self, dim: int | None = 0) -> None:
        super().__init__()
        self.dim = -1 if dim is None else dim

    def forward(self, weight_g: Tensor, weight_v: Tensor) -> Tensor:
        return rescaled(weight_g, weight_v, self.dim)

    def right_inverse(self, weight: Tensor) -> tuple[Tensor, Tensor]:
        return norm_except_dim(weight, self.dim), weight


def weight_norm(module: M, name: str = "weight", dim: int | None = 0) -> M:
    r"""Learns a weight as :math:`g \, v / \|v\|`, with a length for each slice along ``dim``.

    With ``dim=None`` there is one length. Checkpoints with ``weight_g`` and ``weight_v`` load too.

    Example:
        >>> layer = nn.utils.parametrizations.weight_norm(nn.Linear(2, 3))
        >>> layer.parametrizations.weight.original0.shape
        torch.Size([3, 1])
    """
    register_parametrization(module, name, _WeightNorm(dim), unsafe=True)
    module._register_load_state_dict_pre_hook(functools.partial(_rename_old_keys, name))
    return module


def _rename_old_keys(name: str, state_dict: dict[str, Any], prefix: str, *_: Any) -> None:
    for place, old in enumerate((f"{prefix}{name}_g", f"{prefix}{name}_v")):
        if old in state_dict:
            state_dict[f"{prefix}parametrizations.{name}.original{place}"] = state_dict.pop(old)
