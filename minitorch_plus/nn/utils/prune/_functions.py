"""Prunes the parameters of modules."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from ...._ops.exports import cat, ones_like
from ...._tensor import Tensor
from ...modules.module import Module
from .._norms import M
from ._base_pruning_method import BasePruningMethod, hook_of, scores_for
from ._custom_from_mask import CustomFromMask
from ._identity import Identity
from ._l1_unstructured import L1Unstructured
from ._ln_structured import LnStructured
from ._pruning_container import PruningContainer
from ._random_structured import RandomStructured
from ._random_unstructured import RandomUnstructured


def identity(module: M, name: str) -> M:
    """Gives a parameter a mask of ones, so that the module can load a pruned state dict."""
    Identity.apply(module, name)
    return module


def random_unstructured(module: M, name: str, amount: float) -> M:
    """Prunes an amount of a parameter's elements, chosen at random."""
    RandomUnstructured.apply(module, name, amount)
    return module


def l1_unstructured(
    module: M, name: str, amount: float, importance_scores: Tensor | None = None
) -> M:
    """Prunes the elements of a parameter whose values, or whose scores, are nearest to zero.

    Example:
        >>> layer = nn.utils.prune.l1_unstructured(nn.Linear(4, 2), "weight", amount=0.75)
        >>> list(layer.state_dict()), layer.weight.count_nonzero()
        (['bias', 'weight_orig', 'weight_mask'], tensor(2))
    """
    L1Unstructured.apply(module, name, amount, importance_scores=importance_scores)
    return module


def random_structured(module: M, name: str, amount: float, dim: int) -> M:
    """Prunes an amount of a parameter's channels along ``dim``, chosen at random."""
    RandomStructured.apply(module, name, amount, dim)
    return module


def ln_structured(
    module: M,
    name: str,
    amount: float,
    n: float | str,
    dim: int,
    importance_scores: Tensor | None = None,
) -> M:
    """Prunes the channels along ``dim`` whose values, or scores, have the least ``n``-norms."""
    LnStructured.apply(module, name, amount, n, dim, importance_scores=importance_scores)
    return module


def custom_from_mask(module: M, name: str, mask: Tensor) -> M:
    """Prunes the elements of a parameter where ``mask`` is zero."""
    CustomFromMask.apply(module, name, mask)
    return module


def global_unstructured(
    parameters: Iterable[tuple[Module, str]],
    pruning_method: type[BasePruningMethod],
    importance_scores: dict[tuple[Module, str], Tensor] | None = None,
    **kwargs: Any,
) -> None:
    """Prunes several parameters as if they were one, so some may lose more than others.

    Args:
        parameters: Pairs of a module and the name of its parameter.
        pruning_method: An unstructured method's class, such as ``L1Unstructured``.
        importance_scores: For any of those pairs, what to judge in place of the values.
        **kwargs: The method's settings, such as ``amount``.
    """
    pairs, given = list(parameters), {} if importance_scores is None else importance_scores
    if not isinstance(given, dict):
        raise TypeError(f"importance_scores must be a dict, not {type(given).__name__}")
    method = pruning_method(**kwargs)
    if method.PRUNING_TYPE != "unstructured":
        raise TypeError(f"{pruning_method.__name__} is {method.PRUNING_TYPE}, not unstructured")
    scores = [scores_for(getattr(m, name), given.get((m, name))) for m, name in pairs]
    masks = [getattr(m, f"{name}_mask", ones_like(getattr(m, name))) for m, name in pairs]
    whole = PruningContainer(method).compute_mask(_joined(scores), _joined(masks))
    parts = whole.split([mask.numel() for mask in masks])
    for (module, name), part, mask in zip(pairs, parts, masks, strict=True):
        custom_from_mask(module, name, part.view_as(mask))


def _joined(tensors: list[Tensor]) -> Tensor:
    return cat([tensor.reshape(-1) for tensor in tensors])


def remove(module: M, name: str) -> M:
    """Makes a pruned tensor a plain parameter again. It keeps its zeros, until it is trained."""
    key, hook = hook_of(module, name)
    if hook is None:
        raise ValueError(f"{name!r} of {module} has to be pruned before pruning can be removed")
    hook.remove(module)
    del module._forward_pre_hooks[key]
    return module


def is_pruned(module: Module) -> bool:
    """Whether any parameter of a module, or of one inside it, has a mask."""
    hooks = (hook for part in module.modules() for hook in part._forward_pre_hooks.values())
    return any(isinstance(hook, BasePruningMethod) for hook in hooks)
