"""Gradients and Jacobians by reverse mode."""

from __future__ import annotations

from collections.abc import Sequence
from functools import wraps
from typing import Any

from .. import Tensor, ones_like
from ..autograd._jacobian import rows
from ..utils._pytree import tree_unflatten
from ._arguments import Argnums, Function, like_arguments, matching, of_chosen, require_real
from ._linearization import Linearization


def grad(func: Function, argnums: Argnums = 0, has_aux: bool = False) -> Function:
    """The function that gives the gradient of ``func``, which returns a 0-d tensor.

    Args:
        func: What to differentiate.
        argnums: The position of the argument to differentiate by, or a tuple of positions.
        has_aux: Whether ``func`` returns ``(output, aux)``. The result is then ``(gradient, aux)``.

    Example:
        >>> grad(grad(lambda x: x**3))(torch.tensor(2.0))
        tensor(12.)
    """

    @wraps(func)
    def gradient(*args: Any, **kwargs: Any) -> Any:
        slope, value = grad_and_value(func, argnums, has_aux)(*args, **kwargs)
        return (slope, value[1]) if has_aux else slope

    return gradient


def grad_and_value(func: Function, argnums: Argnums = 0, has_aux: bool = False) -> Function:
    """Like ``grad``, but its function gives the gradient and then whatever ``func`` returns."""

    @wraps(func)
    def both(*args: Any, **kwargs: Any) -> Any:
        call = _call(func, argnums, has_aux, args, kwargs)
        if not isinstance(call.value, Tensor) or call.value.ndim:
            found = getattr(call.value, "shape", type(call.value))
            raise RuntimeError(f"grad needs a scalar Tensor, not {found}: use jacrev or vjp")
        slopes = call.pull_back(call.outputs, [ones_like(call.value)], retain=False)
        return like_arguments(call.input_spec, argnums, slopes), call.with_aux(call.value)

    return both


def vjp(func: Function, *primals: Any, has_aux: bool = False) -> Any:
    """``func(*primals)``, a function from cotangents to a tuple of gradients, and any ``aux``."""
    call = Linearization(func, primals, has_aux)

    def product(
        cotangents: Any, retain_graph: bool = True, create_graph: bool | None = None
    ) -> Any:
        seeds = matching(cotangents, call.output_spec, call.outputs, "cotangents")
        return tree_unflatten(
            call.pull_back(call.outputs, seeds, retain_graph, create_graph), call.input_spec
        )

    return call.with_aux(call.value, product)


def jacrev(
    func: Function, argnums: Argnums = 0, *, has_aux: bool = False, chunk_size: int | None = None
) -> Function:
    """The function that gives the Jacobian of ``func``, by one backward pass for all its rows.

    A block has the shape ``output.shape + input.shape``. ``argnums`` and ``has_aux`` are as for
    ``grad``. ``chunk_size`` limits the rows that are worked out at once.
    """
    if chunk_size is not None and chunk_size < 1:
        raise ValueError(f"jacrev: chunk_size must be positive, not {chunk_size}")

    @wraps(func)
    def jacobian(*args: Any, **kwargs: Any) -> Any:
        call = _call(func, argnums, has_aux, args, kwargs)
        require_real([*call.inputs, *call.outputs])
        blocks = rows(
            lambda *seeds: call.pull_back(call.outputs, seeds),
            call.outputs,
            chunk_size=chunk_size,
            together=chunk_size != 1,
        )
        nested = [like_arguments(call.input_spec, argnums, row) for row in blocks]
        return call.with_aux(tree_unflatten(nested, call.output_spec))

    return jacobian


def hessian(func: Function, argnums: Argnums = 0) -> Function:
    """The function that gives the second derivatives of ``func``."""
    return jacrev(jacrev(func, argnums), argnums)


def _call(
    func: Function, argnums: Argnums, has_aux: bool, args: Sequence[Any], kwargs: dict[str, Any]
) -> Linearization:
    return Linearization(*of_chosen(func, argnums, args, kwargs), has_aux)
