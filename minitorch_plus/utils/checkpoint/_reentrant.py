"""The older kind of checkpoint: one node, whose backward runs a backward pass of its own."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ..._core import state
from ..._dispatch import is_tensor
from ...autograd import Function, backward
from ._surroundings import Surroundings


class CheckpointFunction(Function):
    @staticmethod
    def forward(
        ctx: Any, function: Callable[..., Any], preserve_rng_state: bool, *args: Any
    ) -> Any:
        ctx.function, ctx.surroundings = function, Surroundings(preserve_rng_state)
        ctx.constants = [None if is_tensor(arg) else arg for arg in args]
        ctx.save_for_backward(*[arg if is_tensor(arg) else None for arg in args])
        return function(*args)

    @staticmethod
    def backward(ctx: Any, *grads: Any) -> tuple[Any, ...]:
        if state.backward_pass is not None and state.backward_pass.needed is not None:
            raise RuntimeError(
                "When use_reentrant=True, checkpoint is incompatible with grad() and with "
                "backward(inputs=...); pass use_reentrant=False"
            )
        args = [
            constant if saved is None else saved.detach().requires_grad_(saved.requires_grad)
            for saved, constant in zip(ctx.saved_tensors, ctx.constants, strict=True)
        ]
        with ctx.surroundings.restored():
            returned = ctx.function(*args)
        outputs = returned if isinstance(returned, tuple) else (returned,)
        live = [i for i, output in enumerate(outputs) if is_tensor(output) and output.requires_grad]
        if not live:
            raise RuntimeError("no output of the checkpointed function requires a gradient")
        backward([outputs[i] for i in live], [grads[i] for i in live])
        return None, None, *[arg.grad if is_tensor(arg) else None for arg in args]
