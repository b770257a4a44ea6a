"""Checks derivatives against finite differences."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np

from .. import _exports
from .._core import Array, dtypes
from .._core.arrays import quiet
from .._core.strides import is_expanded
from .._dispatch import Tensor, is_sparse, is_tensor
from .._ops.exports import arange
from .._transforms.batching.mapping import map_over
from .._transforms.gradients import grad
from ._gradcheck_error import GradcheckError
from ._matrices_to_check import by_backward, by_differences, by_tangents, flat, pushed
from ._stop_gradient import StopGradient
from .grad_mode import inference_mode

__all__ = ["GradcheckError", "gradcheck", "gradgradcheck"]


@inference_mode(False)
def gradcheck(
    func: Callable[..., Any],
    inputs: Any,
    *,
    eps: float = 1e-6,
    atol: float = 1e-5,
    rtol: float = 1e-3,
    raise_exception: bool = True,
    nondet_tol: float = 0.0,
    check_undefined_grad: bool = True,
    check_grad_dtypes: bool = False,
    check_batched_grad: bool = False,
    check_batched_forward_grad: bool = False,
    check_forward_ad: bool = False,
    check_backward_ad: bool = True,
    fast_mode: bool = False,
    masked: bool | None = None,
) -> bool:
    """Whether autograd agrees with central differences, for each input that requires a gradient.

    Args:
        func: Returns a tensor or several.
        inputs: Its arguments. Tensors are dense, and should be in double precision. They are
            nudged in place and put back, so ``func`` may also reach them some other way.
        eps: The step.
        atol: The absolute tolerance.
        rtol: The tolerance relative to the numerical derivative.
        raise_exception: On a mismatch, raise ``GradcheckError``; else return False.
        nondet_tol: How far two runs of backward may differ.
        check_undefined_grad: Also check that backward gives zeros if no gradient reaches it.
        check_grad_dtypes: Has no effect, as each gradient is always cast to its input's dtype.
        check_batched_grad: Also check that backward gives the same under ``vmap``.
        check_batched_forward_grad: The same for forward mode. It needs ``check_forward_ad``.
        check_forward_ad: Check forward mode.
        check_backward_ad: Check backward.
        fast_mode: A hint that has no effect: the whole Jacobian is always compared.
        masked: A hint that has no effect: it is about sparse inputs, which are refused.

    Example:
        >>> x = torch.tensor([1.0, 2.0], dtype=torch.float64, requires_grad=True)
        >>> torch.autograd.gradcheck(torch.exp, x)
        True
    """
    if not (check_forward_ad or check_backward_ad):
        raise AssertionError("one of check_forward_ad and check_backward_ad must be True")
    if check_batched_grad > check_backward_ad or check_batched_forward_grad > check_forward_ad:
        raise AssertionError("a mode's batched check needs that mode's own check to be True too")
    args = _as_tuple(inputs)
    variables = _variables(args)

    def evaluate() -> list[Tensor]:
        return _continuous(func(*args))

    try:
        outputs = evaluate()
        numerical = [by_differences(evaluate, x, eps) for x in variables]
        for o, output in enumerate(outputs) if check_backward_ad else ():
            first, again = (by_backward(output, variables) for _ in range(2))
            for i, columns in enumerate(numerical):
                expected = np.reshape([column[o] for column in columns], first[i].shape)
                where = f"for output {o} with respect to input {i}"
                _compare(first[i], again[i], nondet_tol, 0, f"Backward is not reentrant {where}")
                _compare(first[i], expected, atol, rtol, f"Jacobian mismatch {where}")
            if output.requires_grad and _ignores_seed(output, variables):
                raise GradcheckError(f"backward not multiplied by grad_output, for output {o}")
            if check_batched_grad and output.requires_grad:
                pull = partial(grad, output, variables, retain_graph=True, materialize_grads=True)
                _check_batched(pull, output, f"gradients of output {o}")
        for i, x in enumerate(variables) if check_forward_ad else ():
            found = by_tangents(evaluate, x)
            for o in range(len(outputs)):
                a, b = (np.array([column[o] for column in m]) for m in (found, numerical[i]))
                where = f"for output {o} with respect to input {i}"
                _compare(a, b, atol, rtol, f"Jacobian computed with forward mode mismatch {where}")
            if check_batched_forward_grad:
                _check_batched(partial(pushed, evaluate, x), x, f"tangents from input {i}")
        if check_undefined_grad and check_backward_ad:
            _check_without_gradients(outputs, variables)
    except GradcheckError:
        if raise_exception:
            raise
        return False
    return True


@inference_mode(False)
def gradgradcheck(
    func: Callable[..., Any],
    inputs: Any,
    grad_outputs: Any = None,
    *,
    gen_non_contig_grad_outputs: bool = False,
    check_fwd_over_rev: bool = False,
    check_rev_over_rev: bool = True,
    **options: Any,
) -> bool:
    """``gradcheck``, with the same options, for the function that gives ``func``'s gradient.

    By default ``grad_outputs`` are random, and with ``gen_non_contig_grad_outputs`` strided too.
    ``check_fwd_over_rev`` and ``check_rev_over_rev`` choose the modes for the second derivative.
    """
    args = _as_tuple(inputs)
    if grad_outputs is None:
        step = 2 if gen_non_contig_grad_outputs else 1
        grad_outputs = [
            output.new_empty((*output.shape, step))
            .uniform_(-1, 1)[..., 0]
            .detach()
            .requires_grad_()
            for output in _continuous(func(*args))
            if output.requires_grad
        ]
    variables = [arg for arg in args if is_tensor(arg) and arg.requires_grad]

    def gradient(*given: Any) -> tuple[Tensor, ...]:
        outputs = [output for output in _continuous(func(*args)) if output.requires_grad]
        found = grad(outputs, variables, given[len(args) :], create_graph=True, allow_unused=True)
        return tuple(g for g in found if g is not None)

    modes: Any = {"check_forward_ad": check_fwd_over_rev, "check_backward_ad": check_rev_over_rev}
    return gradcheck(gradient, args + _as_tuple(grad_outputs), **modes, **options)


def _as_tuple(values: Any) -> tuple[Any, ...]:
    return tuple(values) if isinstance(values, tuple | list) else (values,)


def _continuous(returned: Any) -> list[Tensor]:
    return [y.to_dense() for y in _as_tuple(returned) if is_tensor(y) and y._dtype._differentiable]


def _variables(args: Sequence[Any]) -> list[Tensor]:
    variables = [arg for arg in args if is_tensor(arg) and arg.requires_grad]
    if not variables:
        raise ValueError("gradcheck expects at least one input tensor to require gradient")
    for index, x in enumerate(variables):
        if is_sparse(x) or is_expanded(x._spec):
            raise RuntimeError(
                f"gradcheck can't nudge single elements of input {index}, of shape "
                f"{list(x.shape)}, which is sparse or expanded"
            )
        if x._dtype.to_real() is not dtypes.float64:
            warnings.warn(
                f"Input #{index} is {x.dtype}, not double precision, so the check will likely fail",
                stacklevel=4,
            )
    return variables


def _compare(analytical: Array, expected: Array, atol: float, rtol: float, problem: str) -> None:
    if not quiet().run(np.allclose, analytical, expected, rtol, atol):
        raise GradcheckError(f"{problem}\nexpected:\n{expected}\nanalytical:\n{analytical}")


def _check_batched(product: Callable[[Tensor], Sequence[Tensor]], like: Tensor, name: str) -> None:
    steps = arange(2 * like.numel(), device=like.device).view(2, *like.shape)
    vectors = (steps % 5 - 1.5).to(like.dtype)
    try:
        batches = map_over(product, [vectors])
    except RuntimeError as error:
        raise GradcheckError(f"While computing batched {name}, got: {error}") from error
    for n, vector in enumerate(vectors):
        for batch, expected in zip(batches, product(vector), strict=True):
            _compare(flat(batch[n]), flat(expected), 1e-8, 1e-5, f"The batched {name} differ")


def _ignores_seed(output: Tensor, variables: Sequence[Tensor]) -> bool:
    """Whether a gradient of zeros brings back anything else."""
    seed = output.new_zeros(output.shape)
    found = grad(output, variables, seed, retain_graph=True, allow_unused=True)
    return any(gradient is not None and flat(gradient).any() for gradient in found)


def _check_without_gradients(outputs: Sequence[Tensor], variables: Sequence[Tensor]) -> None:
    stopped = [StopGradient.apply(output) for output in outputs if output.requires_grad]
    if not stopped:
        return
    seeds = [output.new_zeros(output.shape) for output in stopped]
    try:
        found = grad(stopped, variables, seeds, allow_unused=True)
    except RuntimeError as error:
        raise GradcheckError("backward can't handle undefined output gradients") from error
    if any(gradient is not None and flat(gradient).any() for gradient in found):
        raise GradcheckError("backward must give None or zeros for undefined output gradients")


_exports.publish(__name__)
