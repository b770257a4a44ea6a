"""Checks derivatives against finite differences.

A complex tensor counts as its real and imaginary parts, so every Jacobian here is real.
"""

from __future__ import annotations

import warnings
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from .. import _exports
from .._core import Array, dtypes
from .._core.arrays import quiet
from .._core.strides import is_expanded
from .._dispatch import Tensor, is_tensor
from .._transforms.gradients import grad
from ._gradcheck_error import GradcheckError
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
    fast_mode: bool = False,
) -> bool:
    """Whether backward agrees with central differences, for each input that requires a gradient.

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
        check_batched_grad: Has no effect, as batched gradients are computed one by one.
        fast_mode: A hint that has no effect: the whole Jacobian is always compared.

    Example:
        >>> x = torch.tensor([1.0, 2.0], dtype=torch.float64, requires_grad=True)
        >>> torch.autograd.gradcheck(torch.exp, x)
        True
    """
    args = _as_tuple(inputs)
    variables = _variables(args)

    def evaluate() -> list[Tensor]:
        return _continuous(func(*args))

    try:
        outputs = evaluate()
        numerical = [_numerical(evaluate, x, eps) for x in variables]
        for o, output in enumerate(outputs):
            first, again = (_analytical(output, variables) for _ in range(2))
            for i, columns in enumerate(numerical):
                expected = np.reshape([column[o] for column in columns], first[i].shape)
                where = f"for output {o} with respect to input {i}"
                _compare(first[i], again[i], nondet_tol, 0, f"Backward is not reentrant {where}")
                _compare(first[i], expected, atol, rtol, f"Jacobian mismatch {where}")
        if check_undefined_grad:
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
    **options: Any,
) -> bool:
    """``gradcheck``, with the same options, for the function that gives ``func``'s gradient.

    By default ``grad_outputs`` are random, and with ``gen_non_contig_grad_outputs`` strided too.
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

    return gradcheck(gradient, args + _as_tuple(grad_outputs), **options)


def _as_tuple(values: Any) -> tuple[Any, ...]:
    return tuple(values) if isinstance(values, tuple | list) else (values,)


def _continuous(returned: Any) -> list[Tensor]:
    return [y.to_dense() for y in _as_tuple(returned) if is_tensor(y) and y._dtype._differentiable]


def _variables(args: Sequence[Any]) -> list[Tensor]:
    variables = [arg for arg in args if is_tensor(arg) and arg.requires_grad]
    if not variables:
        raise ValueError("gradcheck expects at least one input tensor to require gradient")
    for index, x in enumerate(variables):
        if x.is_sparse or is_expanded(x._spec):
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


def _directions(tensor: Tensor) -> list[tuple[tuple[int, ...], complex]]:
    """Each element, with each way in which it can move, in the order of ``_flat``."""
    units = (1, 1j) if tensor.is_complex() else (1,)
    return [(index, unit) for index in np.ndindex(tensor.shape) for unit in units]


def _flat(tensor: Tensor) -> Array:
    wide = dtypes.complex128 if tensor.is_complex() else dtypes.float64
    return tensor.detach().to_dense().to("cpu", wide).numpy().flatten().view(np.float64)


def _numerical(evaluate: Callable[[], list[Tensor]], x: Tensor, eps: float) -> list[list[Array]]:
    """For each direction of ``x``, the slope of each output."""
    memory, columns = x.data, []  # written to unnoticed, so that no saved value looks stale
    for index, unit in _directions(x):
        original, ends = memory[index].clone(), []
        try:
            for step in (eps, -eps):
                memory[index] = original + step * unit
                ends.append([_flat(output) for output in evaluate()])
        finally:
            memory[index] = original
        with np.errstate(all="ignore"):
            columns.append([(a - b) / (2 * eps) for a, b in zip(*ends, strict=True)])
    return columns


def _analytical(output: Tensor, variables: Sequence[Tensor]) -> list[Array]:
    """For each variable, a matrix with a row for each of its directions."""
    directions = _directions(output)
    matrices = [np.zeros((len(_directions(x)), len(directions))) for x in variables]
    for column, (index, unit) in enumerate(directions) if output.requires_grad else ():
        seed = output.new_zeros(output.shape)
        seed[index] = unit
        found = grad(output, variables, seed, retain_graph=True, allow_unused=True)
        for matrix, gradient in zip(matrices, found, strict=True):
            if gradient is not None:
                matrix[:, column] = _flat(gradient)
    return matrices


def _compare(analytical: Array, expected: Array, atol: float, rtol: float, problem: str) -> None:
    if not quiet().run(np.allclose, analytical, expected, rtol, atol):
        raise GradcheckError(f"{problem}\nexpected:\n{expected}\nanalytical:\n{analytical}")


def _check_without_gradients(outputs: Sequence[Tensor], variables: Sequence[Tensor]) -> None:
    stopped = [StopGradient.apply(output) for output in outputs if output.requires_grad]
    if not stopped:
        return
    seeds = [output.new_zeros(output.shape) for output in stopped]
    try:
        found = grad(stopped, variables, seeds, allow_unused=True)
    except RuntimeError as error:
        raise GradcheckError("backward can't handle undefined output gradients") from error
    if any(gradient is not None and _flat(gradient).any() for gradient in found):
        raise GradcheckError("backward must give None or zeros for undefined output gradients")


_exports.publish(__name__)
