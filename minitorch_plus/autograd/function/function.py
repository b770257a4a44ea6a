"""The base of operations with a hand-written derivative."""

from __future__ import annotations

import inspect
from typing import Any, ClassVar

from ..._dispatch.interpreter import existing
from ..._transforms.transform import Transform
from ._call import Call
from ._transformed import transformed
from .function_ctx import FunctionCtx


class Function:
    """Subclass it with static methods ``forward`` and ``backward``, and call ``apply``.

    Either ``forward(ctx, *args)`` takes the context, or ``forward(*args)`` does not and
    ``setup_context(ctx, inputs, output)`` fills it afterwards. ``backward(ctx, *grads)`` takes a
    gradient for each output and returns one, or None, for each argument. If it is written in
    tensor ops on saved inputs and outputs, it can be differentiated too.

    Forward mode needs ``jvp``. Under ``vmap``, ``forward`` runs on the whole batch unless there is
    a ``vmap`` method, which then runs in its place.

    Attributes:
        generate_vmap_rule: ``backward`` is written in tensor ops, so it can take a whole batch too.
            Otherwise a ``vmap`` whose result is to be differentiated runs as a loop.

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

    generate_vmap_rule = False
    _backward_cls: ClassVar[Any]  # that of its `grad_fn`, made on first need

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

    vjp = backward  # another name, under which a subclass may define it

    @staticmethod
    def jvp(*args: Any, **kwargs: Any) -> Any:
        """Takes ``ctx`` and the tangent of each argument, and returns that of each output."""
        raise NotImplementedError(
            "You must implement the jvp function for custom autograd.Function to use it with "
            "forward mode AD"
        )

    @staticmethod
    def vmap(*args: Any, **kwargs: Any) -> Any:
        """``vmap(info, in_dims, *args)`` computes a batch, and returns ``(output, out_dims)``.

        ``in_dims`` has each argument's batch dimension or None, and ``info`` has ``batch_size``
        and ``randomness``.
        """
        raise NotImplementedError("this custom autograd.Function has no vmap staticmethod")

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        raise RuntimeError(f"call {type(self).__name__}.apply(...), not an instance of the class")

    @classmethod
    def apply(cls, *args: Any, **kwargs: Any) -> Any:
        """Runs ``forward``, and records ``backward`` as its derivative."""
        if kwargs or not cls._takes_ctx():
            args = _positional(cls, cls._takes_ctx(), args, kwargs)
        if existing and Transform.active():
            return transformed(cls, args).finish()
        return Call(cls, cls._forward_with_ctx, args).finish()

    # Subclasses have helpers of their own, so none of ours has a name as plain as `_forward`.
    @classmethod
    def _takes_ctx(cls) -> bool:
        return cls.setup_context is Function.setup_context

    @classmethod
    def _backward_or_vjp(cls) -> Any:
        if cls.vjp is Function.vjp:
            return cls.backward
        if cls.backward is not Function.backward:
            raise RuntimeError(f"{cls.__name__} must implement 'backward' or 'vjp', and not both")
        return cls.vjp

    @classmethod
    def _has_vmap(cls) -> bool:
        return cls.vmap is not Function.vmap

    @classmethod
    def _forward_with_ctx(cls, ctx: FunctionCtx, *args: Any) -> Any:
        return cls.forward(ctx, *args) if cls._takes_ctx() else cls.forward(*args)


def _positional(
    function: type[Function], takes_ctx: bool, args: tuple[Any, ...], kwargs: dict[str, Any]
) -> tuple[Any, ...]:
    """All the arguments of ``forward`` in order, with its defaults filled in."""
    bound = inspect.signature(function.forward).bind(*[None] * takes_ctx, *args, **kwargs)
    bound.apply_defaults()
    if bound.kwargs:
        raise TypeError(f"{function.__name__}.forward can't have keyword-only {list(bound.kwargs)}")
    return bound.args[takes_ctx:]
