"""Gradients, Jacobians and their products with vectors."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import wraps
from typing import Any, TypeAlias

from .. import Tensor, ones_like, stack, zeros_like
from ..utils._pytree import tree_flatten, tree_unflatten
from ._linearization import Linearization

Function: TypeAlias = Callable[..., Any]
Argnums: TypeAlias = int | tuple[int, ...]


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
        return _like_arguments(call, argnums, slopes), call.with_aux(call.value)

    return both


def vjp(func: Function, *primals: Any, has_aux: bool = False) -> Any:
    """``func(*primals)``, a function from cotangents to a tuple of gradients, and any ``aux``."""
    call = Linearization(func, primals, has_aux)

    def product(
        cotangents: Any, retain_graph: bool = True, create_graph: bool | None = None
    ) -> Any:
        seeds = _matching(cotangents, call.output_spec, call.outputs, "cotangents")
        return tree_unflatten(
            call.pull_back(call.outputs, seeds, retain_graph, create_graph), call.input_spec
        )

    return call.with_aux(call.value, product)


def jvp(
    func: Function,
    primals: tuple[Any, ...],
    tangents: tuple[Any, ...],
    *,
    strict: bool = False,
    has_aux: bool = False,
) -> Any:
    """``func(*primals)``, its derivative in the direction of ``tangents``, and any ``aux``.

    With ``strict``, an output that depends on nothing differentiable is an error.
    """
    if not isinstance(primals, tuple):
        raise RuntimeError(f"jvp: primals must be a tuple, not {type(primals)}")
    call = Linearization(func, primals, has_aux)
    if strict and not all(y.requires_grad for y in call.outputs):
        raise RuntimeError("jvp: an output is independent of the inputs, and strict is set")
    pushed = call.push_forward(_matching(tangents, call.input_spec, call.inputs, "tangents"))
    return call.with_aux(call.value, tree_unflatten(pushed, call.output_spec))


def jacrev(
    func: Function, argnums: Argnums = 0, *, has_aux: bool = False, chunk_size: int | None = None
) -> Function:
    """The function that gives the Jacobian of ``func``, by one backward pass to a row.

    A block has the shape ``output.shape + input.shape``. ``argnums`` and ``has_aux`` are as for
    ``grad``, and ``chunk_size`` is a hint that has no effect.
    """
    if chunk_size is not None and chunk_size < 1:
        raise ValueError(f"jacrev: chunk_size must be positive, not {chunk_size}")

    def blocks(call: Linearization) -> Iterator[list[Tensor]]:
        for y in call.outputs:
            rows = [call.pull_back([y], [unit]) for unit in _units(y)]
            yield [_block([row[i] for row in rows], 0, y, x) for i, x in enumerate(call.inputs)]

    return _jacobian(func, argnums, has_aux, blocks)


def jacfwd(
    func: Function, argnums: Argnums = 0, has_aux: bool = False, *, randomness: str = "error"
) -> Function:
    """Like ``jacrev``, a column at a time, which is quicker for few inputs and many outputs.

    ``func`` runs once, so all columns see the same random draws; ``"different"`` is refused.
    """
    if randomness not in ("error", "same"):
        raise RuntimeError(f"jacfwd: randomness must be 'error' or 'same', not {randomness!r}")

    def blocks(call: Linearization) -> Iterator[list[Tensor]]:
        still = [zeros_like(x) for x in call.inputs]
        columns = [
            [call.push_forward([*still[:i], unit, *still[i + 1 :]]) for unit in _units(x)]
            for i, x in enumerate(still)
        ]
        for j, y in enumerate(call.outputs):
            yield [
                _block([column[j] for column in columns[i]], -1, y, x) for i, x in enumerate(still)
            ]

    return _jacobian(func, argnums, has_aux, blocks)


def hessian(func: Function, argnums: Argnums = 0) -> Function:
    """The function that gives the second derivatives of ``func``."""
    return jacrev(jacrev(func, argnums), argnums)


def _jacobian(
    func: Function,
    argnums: Argnums,
    has_aux: bool,
    blocks: Callable[[Linearization], Iterator[list[Tensor]]],
) -> Function:
    @wraps(func)
    def jacobian(*args: Any, **kwargs: Any) -> Any:
        call = _call(func, argnums, has_aux, args, kwargs)
        if any(x.is_complex() for x in (*call.inputs, *call.outputs)):
            raise RuntimeError("a Jacobian needs real inputs and outputs, not complex ones")
        rows = [_like_arguments(call, argnums, row) for row in blocks(call)]
        return call.with_aux(tree_unflatten(rows, call.output_spec))

    return jacobian


def _call(
    func: Function, argnums: Argnums, has_aux: bool, args: Sequence[Any], kwargs: dict[str, Any]
) -> Linearization:
    wanted = argnums if isinstance(argnums, tuple) else (argnums,)
    places = [i % len(args) for i in wanted if isinstance(i, int) and -len(args) <= i < len(args)]
    if len(set(places)) != len(wanted):
        raise RuntimeError(
            f"argnums {argnums} must be distinct positions among {len(args)} arguments"
        )

    def of_chosen(*chosen: Any) -> Any:
        replaced = dict(zip(places, chosen, strict=True))
        return func(*(replaced.get(i, arg) for i, arg in enumerate(args)), **kwargs)

    return Linearization(of_chosen, tuple(args[i] for i in places), has_aux)


def _like_arguments(call: Linearization, argnums: Argnums, values: list[Tensor]) -> Any:
    nested = tree_unflatten(values, call.input_spec)
    return nested if isinstance(argnums, tuple) else nested[0]


def _matching(tree: Any, spec: Any, like: Sequence[Tensor], name: str) -> list[Tensor]:
    vectors, found = tree_flatten(tree)
    shapes, wanted = [getattr(v, "shape", v) for v in vectors], [x.shape for x in like]
    if found != spec or shapes != wanted:
        raise RuntimeError(f"the {name} must be {spec} of {wanted}, not {found} of {shapes}")
    return vectors


def _units(like: Tensor) -> Iterator[Tensor]:
    for index in range(like.numel()):
        unit = like.new_zeros(like.numel())
        unit[index] = 1
        yield unit.view(like.shape)


def _block(parts: list[Tensor], dim: int, y: Tensor, x: Tensor) -> Tensor:
    return (stack(parts, dim) if parts else x.new_zeros(0)).reshape(y.shape + x.shape)
