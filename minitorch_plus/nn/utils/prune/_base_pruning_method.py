"""What all ways of pruning share."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import Any

from ...._ops.exports import ones_like
from ...._tensor import Tensor
from ...modules.module import Module


class BasePruningMethod(ABC):
    """A way to prune. It is also the hook that masks the parameter before each call.

    A subclass defines ``compute_mask``, and sets ``PRUNING_TYPE`` to say what that is shown of a
    tensor that is pruned already: the elements that are left if it is ``"unstructured"``, the
    channels along ``self.dim`` that are left if ``"structured"``, and everything if ``"global"``.

    Example:
        >>> class Negatives(nn.utils.prune.BasePruningMethod):
        ...     PRUNING_TYPE = "unstructured"
        ...
        ...     def compute_mask(self, t, default_mask):
        ...         return default_mask * (t >= 0)
        >>> Negatives().prune(torch.tensor([2, -1, 3]))
        tensor([2, 0, 3])
    """

    PRUNING_TYPE: str
    _tensor_name: str

    def __call__(self, module: Module, inputs: Any) -> None:
        setattr(module, self._tensor_name, self.apply_mask(module))

    @abstractmethod
    def compute_mask(self, t: Tensor, default_mask: Tensor) -> Tensor:
        """The new mask, from each element's importance ``t`` and the mask so far."""

    def apply_mask(self, module: Module) -> Tensor:
        """The module's pruned tensor: its original times its mask."""
        original: Tensor = getattr(module, f"{self._tensor_name}_orig")
        mask: Tensor = getattr(module, f"{self._tensor_name}_mask")
        return mask.to(original.dtype) * original

    @classmethod
    def apply(
        cls,
        module: Module,
        name: str,
        *args: Any,
        importance_scores: Tensor | None = None,
        **kwargs: Any,
    ) -> BasePruningMethod:
        """Prunes a module's parameter with ``cls(*args, **kwargs)``, and returns the hook.

        ``importance_scores`` are judged in place of the parameter's values. If this raises, the
        module is as it was.
        """
        from ._pruning_container import PruningContainer  # which is a subclass

        method: BasePruningMethod = cls(*args, **kwargs)
        method._tensor_name = name
        key, earlier = hook_of(module, name)
        if earlier is None:
            mask = ones_like(module.get_parameter(name))
        else:
            method, mask = PruningContainer(earlier, method), module.get_buffer(f"{name}_mask")
        scores = scores_for(getattr(module, name), importance_scores)
        mask = method.compute_mask(scores, default_mask=mask.detach().clone())
        if earlier is None:
            module.register_parameter(f"{name}_orig", module._parameters.pop(name))
        else:
            del module._forward_pre_hooks[key]
        module.register_buffer(f"{name}_mask", mask)
        method(module, ())
        module.register_forward_pre_hook(method)
        return method

    def prune(
        self, t: Tensor, default_mask: Tensor | None = None, importance_scores: Tensor | None = None
    ) -> Tensor:
        """A pruned copy of a tensor that belongs to no module."""
        mask = ones_like(t) if default_mask is None else default_mask
        return t * self.compute_mask(scores_for(t, importance_scores), default_mask=mask)

    def remove(self, module: Module) -> None:
        """Writes the zeros into the parameter, and gives it back its name. The hook stays."""
        name = self._tensor_name
        parameter = module.get_parameter(f"{name}_orig")
        parameter.data = self.apply_mask(module).detach()
        for suffix in ("", "_orig", "_mask"):
            if hasattr(module, name + suffix):
                delattr(module, name + suffix)
        module.register_parameter(name, parameter)


def hook_of(module: Module, name: str) -> tuple[int, BasePruningMethod | None]:
    """The hook that prunes a parameter, if there is one, after its key among the module's."""
    for key, hook in module._forward_pre_hooks.items():
        if isinstance(hook, BasePruningMethod) and hook._tensor_name == name:
            return key, hook
    return -1, None


def scores_for(t: Tensor, scores: Tensor | None) -> Tensor:
    if scores is not None and scores.shape != t.shape:
        raise AssertionError(
            f"importance_scores have shape {list(scores.shape)}, not that of the tensor, "
            f"{list(t.shape)}"
        )
    return t if scores is None else scores
