"""Derivatives by forward mode."""

from __future__ import annotations

from functools import wraps
from typing import Any

from .. import Tensor, zeros_like
from .._transforms.forward.forward import push_forward
from ..autograd._jacobian import columns
from ..utils._pytree import tree_map, tree_unflatten
from ._arguments import Argnums, Function, like_arguments, matching, of_chosen, require_real
from ._derivatives import vjp
from ._flat_call import FlatCall
from ._linearization import check_differentiable, released
from ._vmap import check_randomness


def jvp(
    func: Function,
    primals: tuple[Any, ...],
    tangents: tuple[Any, ...],
    *,
    strict: bool = False,
    has_aux: bool = False,
) -> Any:
    """``func(*primals)``, its derivative in the direction of ``tangents``, and any ``aux``.

    With ``strict``, an output that doesn't depend on the primals is an error.

    Example:
        >>> jvp(torch.square, (torch.tensor(3.0),), (torch.tensor(0.5),))
        (tensor(9.), tensor(3.))
    """
    if not isinstance(primals, tuple):
        raise RuntimeError(f"jvp: primals must be a tuple, not {type(primals)}")
    call = FlatCall(func, primals, has_aux)
    given = matching(tangents, call.input_spec, call.inputs, "tangents")
    check_differentiable(given, "tangents")
    outputs, found = push_forward(call, call.inputs, given)
    if strict and any(tangent is None for tangent in found):
        raise RuntimeError("jvp: an output is independent of the inputs, and strict is set")
    pushed = [zeros_like(y) if t is None else t for y, t in zip(outputs, found, strict=True)]
    return call.with_aux(*[tree_unflatten(list(x), call.output_spec) for x in (outputs, pushed)])


def linearize(func: Function, *primals: Any) -> tuple[Any, Function]:
    """``func(*primals)``, and its ``jvp`` there as a function of the tangents alone.

    ``func`` runs once, and each product then costs about as much as a backward pass.

    Example:
        >>> y, slope = linearize(torch.square, torch.tensor(3.0))
        >>> y, slope(torch.tensor(0.5))
        (tensor(9.), tensor(3.))
    """
    call, values = FlatCall(func, primals, False), []

    def push(tangents: Any) -> Any:
        value, pushed = jvp(func, primals, tree_map(Tensor.clone, tangents))
        values.append(value)
        return pushed

    # The graph of a linear map gives its transpose, and the graph of that gives the map again.
    pushed, pull = vjp(push, tree_map(zeros_like, primals))
    _, pull_twice = vjp(lambda seeds: pull(seeds, create_graph=True), tree_map(zeros_like, pushed))

    def product(*tangents: Any) -> Any:
        given = matching(tangents, call.input_spec, call.inputs, "tangents")
        if (kinds := [t.dtype for t in given]) != [x.dtype for x in call.inputs]:
            raise RuntimeError(
                f"linearize: the tangents must have the primals' dtypes, not {kinds}"
            )
        return pull_twice((tangents,))[0]

    return tree_map(released, values[0]), product


def jacfwd(
    func: Function, argnums: Argnums = 0, has_aux: bool = False, *, randomness: str = "error"
) -> Function:
    """Like ``jacrev``, by forward mode, which is quicker for few inputs and many outputs.

    ``randomness`` is as for the ``vmap`` over the columns.
    """
    check_randomness(randomness)

    @wraps(func)
    def jacobian(*args: Any, **kwargs: Any) -> Any:
        call = FlatCall(*of_chosen(func, argnums, args, kwargs), has_aux)
        require_real(call.inputs)

        def function(*inputs: Tensor) -> tuple[list[Tensor], list[Any]]:
            require_real(outputs := call(*inputs))
            return outputs, call.aux

        blocks, call.aux = columns(function, call.inputs, randomness=randomness)
        nested = [like_arguments(call.input_spec, argnums, row) for row in blocks]
        return call.with_aux(tree_unflatten(nested, call.output_spec))

    return jacobian
