"""For opacus, whose ``"ew"`` mode has the framework find each example's gradient."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from ....._tensor import Tensor
from .....func import functional_call, vmap
from .....nn import Module
from .....utils._pytree import tree_flatten, tree_map_only


def call_for_per_sample_grads(
    module: Module,
    *,
    batch_size: int | None = None,
    loss_reduction: str = "sum",
    batch_first: bool = True,
) -> Callable[..., Any]:
    """The module as a function whose backward pass fills ``grad_sample``, and not ``grad``."""
    if loss_reduction not in ("sum", "mean"):
        raise RuntimeError(f"loss_reduction must be 'sum' or 'mean', not {loss_reduction!r}")
    dim = 0 if batch_first else 1

    def call(*args: Any, **kwargs: Any) -> Any:
        leaves, spec = tree_flatten((args, kwargs))
        batches = {i: x for i, x in enumerate(leaves) if isinstance(x, Tensor)}
        size = next(iter(batches.values())).size(dim) if batch_size is None else batch_size
        scale = size if loss_reduction == "mean" else 1
        trained = {name: p for name, p in module.named_parameters() if p.requires_grad}
        copies = {name: _copy_for_each(p, size, scale) for name, p in trained.items()}

        def one(parameters: dict[str, Tensor], example: dict[int, Tensor]) -> Any:
            given = [example[i].unsqueeze(dim) if i in example else x for i, x in enumerate(leaves)]
            output = functional_call(module, parameters, *spec.unflatten(given))
            return tree_map_only(Tensor, lambda y: y.squeeze(dim), output)

        return vmap(one, (0, dim), dim, randomness="different")(copies, batches)

    return call


def _copy_for_each(parameter: Tensor, size: int, scale: int) -> Tensor:
    copies = parameter.detach().expand(size, *parameter.shape).requires_grad_()
    copies.register_hook(partial(_add_to_samples, parameter, scale))
    return copies


def _add_to_samples(parameter: Any, scale: int, grads: Tensor) -> None:
    earlier = getattr(parameter, "grad_sample", None)
    parameter.grad_sample = grads * scale if earlier is None else earlier + grads * scale
