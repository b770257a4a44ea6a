"""The base of operations with a hand-written derivative."""

from __future__ import annotations

import inspect
from typing import Any

from ..._core import state
from ..._dispatch import is_tensor
from ..._dispatch.graph.writes import mark_written
from ..anomaly_mode._anomaly_watch import note_origin
from ._function_node import FunctionNode, among, without_history
from .function_ctx import FunctionCtx


class Function:
    """Subclass it with static methods ``forward`` and ``backward``, and call ``apply``.

    Either ``forward(ctx, *args)`` takes the context, or ``forward(*args)`` does not and
    ``setup_context(ctx, inputs, output)`` fills it afterwards. ``backward(ctx, *grads)`` takes a
    gradient for each output and returns one, or None, for each argument. If it is written in
    tensor ops on saved inputs and outputs, it can be differentiated too.

    Example:
        >>> class Cube(torch.autograd.Function):
        ...     @staticmethod
        ...     def forward(ctx, x):
        ...         ctx.save_for_backward(x)
        ...         return x * x * x
        ...
        ...     @staticmethod
        ...     def backward(ctx, grad):
        ...         (x,) = ctx.saved_tensors
        ...         return grad * 3 * x * x
        >>> x = torch.tensor(2.0, requires_grad=True)
        >>> torch.autograd.grad(Cube.apply(x), x)
        (tensor(12.),)
    """

    @staticmethod
    def forward(*args: Any, **kwargs: Any) -> Any:
        """Computes the result: any value, or a tuple of them. No ops are recorded in it."""
        raise NotImplementedError("a custom autograd.Function must implement forward")

    @staticmethod
    def setup_context(ctx: Any, inputs: tuple[Any, ...], output: Any) -> Any:
        """Fills ``ctx``, for a ``forward`` that doesn't take it."""
        raise NotImplementedError("setup_context is not implemented")

    @staticmethod
    def backward(*args: Any, **kwargs: Any) -> Any:
        """Turns the gradients of the outputs into those of the arguments."""
        raise NotImplementedError("a custom autograd.Function must implement backward")

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        raise RuntimeError(f"call {type(self).__name__}.apply(...), not an instance of the class")

    @classmethod
    def apply(cls, *args: Any, **kwargs: Any) -> Any:
        """Runs ``forward``, and records ``backward`` as its derivative."""
        takes_ctx = cls.setup_context is Function.setup_context
        if kwargs or not takes_ctx:
            args = _positional(cls, takes_ctx, args, kwargs)
        ctx = FunctionCtx(tuple([is_tensor(arg) and arg.requires_grad for arg in args]))
        enabled = state.grad_enabled
        node = FunctionNode(cls, ctx, args) if enabled and any(ctx.needs_input_grad) else None
        state.grad_enabled = False
        try:
            returned = cls.forward(ctx, *args) if takes_ctx else cls.forward(*args)
            if not takes_ctx:
                cls.setup_context(ctx, args, returned)
        finally:
            state.grad_enabled = enabled
        results = returned if isinstance(returned, tuple) else (returned,)
        if not all(among(tensor, results) for tensor in ctx.dirty_tensors):
            raise RuntimeError(f"{cls.__name__} must return every tensor that it marks as dirty")
        if node is None:
            for tensor in ctx.dirty_tensors:
                mark_written(tensor)
            outputs = [without_history(r, args, ctx) if is_tensor(r) else r for r in results]
        else:
            outputs = node._record(args, results)
            note_origin(node)
        return tuple(outputs) if isinstance(returned, tuple) else outputs[0]


def _positional(
    function: type[Function], takes_ctx: bool, args: tuple[Any, ...], kwargs: dict[str, Any]
) -> tuple[Any, ...]:
    """All the arguments of ``forward`` in order, with its defaults filled in."""
    bound = inspect.signature(function.forward).bind(*[None] * takes_ctx, *args, **kwargs)
    bound.apply_defaults()
    if bound.kwargs:
        raise TypeError(f"{function.__name__}.forward can't have keyword-only {list(bound.kwargs)}")
    return bound.args[takes_ctx:]
